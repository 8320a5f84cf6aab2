/* Reads the grader's requests, one at a time, and carries them out. */
#include "supervisor.h"

#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>

enum { BOX_COUNT = 4 };

static struct box boxes[BOX_COUNT];
static struct run runs[2];

static struct box *next_box(void) { return &boxes[(size_t)next_number() % BOX_COUNT]; }

static void close_box(struct box *box) {
  if (!box->work) return;
  close_fork_server(box);
  for (size_t i = 0; i < box->readable_count; i++) close(box->readable_fds[i]);
  close(box->work_fd);
  if (box->tmp_fd >= 0) close(box->tmp_fd);
  if (box->init) {
    /* Unmounting takes milliseconds. Closing first leaves that to the dying process. */
    close(box->mount_ns);
    close(box->pid_ns);
    kill(box->init, SIGKILL);
  }
  free(box->readable_fds);
  free(box->work);
  *box = (struct box){0};
}

static void open_box(const char *root_folder) {
  struct box *box = next_box();
  close_box(box);
  box->work = strdup(next_word());
  box->tmp_fd = -1;
  box->is_scratch = next_number();
  box->may_fork = next_number();
  box->is_compiler = next_number();
  box->allows_shadow_memory = next_number();
  box->file_bytes = next_number();
  char **readable = next_list(), **links = next_list();

  size_t count = 0;
  while (use_landlock && readable[count]) count++;
  box->readable_fds = calloc(count + 1, sizeof(int));
  if (!box->work || !box->readable_fds) die("allocate", "a box");
  for (; box->readable_count < count; box->readable_count++) {
    const char *path = readable[box->readable_count];
    if ((box->readable_fds[box->readable_count] = open(path, O_PATH | O_CLOEXEC)) < 0) die("open", path);
  }

  if (use_namespaces) build_box_namespaces(box, root_folder, readable, links);
  else if ((box->work_fd = open(box->work, O_DIRECTORY | O_CLOEXEC)) < 0) die("open", box->work);
  free(readable);
  free(links);
}

static struct run *next_run(struct run *run) {
  free(run->argv);
  free(run->env);
  /* The buffers at its end are left untouched, to keep this process small. */
  memset(run, 0, __builtin_offsetof(struct run, stderr_head));
  run->stdout_pipe = run->stdout_file = -1;
  run->box = next_box();
  run->cpu_limit_us = next_number() * 1000;
  run->wall_limit_us = next_number() * 1000;
  run->memory_limit = next_number();
  run->stack_limit = next_number();
  run->output_limit = next_number();
  run->channel_file = next_number() ? create_channel_file() : -1;
  run->spill_path = next_word();
  run->argv = next_list();
  run->env = next_list();
  return run;
}

/* The program reads a read-only copy of its input, so it cannot find the test's folder through /proc/self/fd/0. */
static int sealed_input(const char *path) {
  int input = (int)must(memfd_create("input", MFD_CLOEXEC | MFD_ALLOW_SEALING), "create the input");
  copy_request_body(input);
  if (*path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0) die("open", path);
    copy_file(file, input, path);
    close(file);
  }
  must(fcntl(input, F_ADD_SEALS, F_SEAL_WRITE | F_SEAL_GROW | F_SEAL_SHRINK | F_SEAL_SEAL), "seal the input");
  /* Before Linux 6.7, a sealed file can be mapped as shared only through a read-only descriptor. */
  char own_path[32];
  snprintf(own_path, sizeof own_path, "/proc/self/fd/%d", input);
  int read_only = (int)must(open(own_path, O_RDONLY | O_CLOEXEC), "open the input");
  close(input);
  return read_only;
}

static void start_fork_server(void) {
  struct run *start = next_run(&runs[0]);
  int input = sealed_input("");
  open_fork_server(start, next_word(), input);
  close(input);
}

static void run_program(void) {
  struct run *run = next_run(&runs[0]);
  run->is_forked = next_number();
  int input = sealed_input(next_word());
  run->input_bytes = lseek(input, 0, SEEK_END);
  lseek(input, 0, SEEK_SET);
  int output = open_stdout(run);
  spawn(run, input, output);
  close(input);
  close(output);
  while (run->running) watch_once(&run, 1, NULL, 0);

  reply_text("{\"program\":");
  reply_facts(run);
  reply_text("}");
  send_reply();
}

static void run_conversation(void) {
  struct run *program = next_run(&runs[0]), *judge = next_run(&runs[1]);
  int accepting_status = (int)next_number();
  converse(program, judge, accepting_status, next_number());
}

void serve(const char *root_folder) {
  sigset_t children;
  sigemptyset(&children);
  sigaddset(&children, SIGCHLD);
  child_events = (int)must(signalfd(-1, &children, SFD_NONBLOCK | SFD_CLOEXEC), "watch children");
  if (use_namespaces) mount_own_proc();
  prctl(PR_SET_CHILD_SUBREAPER, 1);

  while (read_request()) {
    const char *request = next_word();
    if (!strcmp(request, "box")) open_box(root_folder);
    else if (!strcmp(request, "fork-server")) start_fork_server();
    else if (!strcmp(request, "run")) run_program();
    else run_conversation();
  }
  shut_down();
}
