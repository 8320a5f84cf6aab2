/* Holding running programs to their limits, and collecting their facts when they end. */
#include "supervisor.h"

#include <sys/resource.h>
#include <sys/signalfd.h>
#include <sys/wait.h>

enum { CHECK_EVERY_MS = 5, CHECK_COMPILER_EVERY_MS = 25, CHECKS_PER_FILE_COUNT = 2, STDOUT_PAUSE_MS = 1, OVERTIME_FACTOR = 50 };

/* The limit is NULL if the program broke none, and is stopped because it is no longer needed. */
void stop(struct run *run, const char *limit) {
  if (!run->stopped_for) run->stopped_for = limit;
  if (run->running) kill(-run->pid, SIGKILL);
  run->is_stopped = true;
}

/* Keeps the start of standard error, and its end in a ring. Returns whether there may be more at once. */
static bool read_stderr(struct run *run) {
  if (run->stderr_pipe < 0) return false;
  size_t at = (size_t)(run->stderr_bytes % STDERR_KEPT);
  char *buffer = run->stderr_bytes < STDERR_KEPT ? run->stderr_head : run->stderr_ring;
  ssize_t got = read(run->stderr_pipe, buffer + at, STDERR_KEPT - at);
  if (got > 0) run->stderr_bytes += got;
  if (got == 0) close(run->stderr_pipe), run->stderr_pipe = -1;
  return got > 0;
}

static void check_output(struct run *run) {
  struct stat output;
  if (run->stdout_bytes > run->output_limit) stop(run, "output");
  if (run->channel_file >= 0 && fstat(run->channel_file, &output) == 0 && output.st_size > run->output_limit)
    stop(run, "output");
}

/*
 * Waking the supervisor for every line would cost the program CPU time. So after a small read, the pipe is
 * left to fill for a moment.
 */
static bool is_stdout_paused(const struct run *run) { return now_us() - run->stdout_read_us < STDOUT_PAUSE_MS * 1000; }

static void take_stdout(struct run *run) {
  run->stdout_read_us = read_stdout(run) ? 0 : now_us();
  if (run->stdout_bytes > run->output_limit) stop(run, "output");
}

/* Time spent waiting for a core, or for the other program of a conversation to work, does not count. */
static bool is_past_wall_limit(struct run *run, const struct run *partner) {
  int64_t elapsed = now_us() - run->started_us;
  if (elapsed - run->excused_us <= run->wall_limit_us) return false;
  int64_t excused = time_waiting_for_core_us(run);
  if (partner) excused += partner->cpu_us + (partner->running ? time_waiting_for_core_us(partner) : 0);
  run->excused_us = MAX(run->excused_us, excused);
  if (elapsed > OVERTIME_FACTOR * run->wall_limit_us) return true;
  /* A program that is waiting for room in the pipe runs again once that is read. */
  read_stdout(run);
  /* The kernel records a wait only when it ends, and forgets those of threads that have exited. */
  return elapsed - run->excused_us > run->wall_limit_us && !is_busy(run);
}

static void check_limits(struct run *run, const struct run *partner, bool with_files) {
  struct usage usage = usage_of(run);
  run->cpu_us = MAX(run->cpu_us, usage.cpu_us);
  int64_t memory = memory_in_use(run, &usage);
  run->peak_bytes = MAX(run->peak_bytes, memory);
  run->stack_bytes = MAX(run->stack_bytes, usage.stack_bytes);
  check_output(run);
  if (memory > run->memory_limit) stop(run, "memory");
  else if (usage.cpu_us > run->cpu_limit_us) stop(run, "cpu");
  else if (usage.tasks > MAX_TASKS) stop(run, "tasks");
  else if (with_files && files_over_cap(run)) stop(run, "files");
  else if (is_past_wall_limit(run, partner)) stop(run, "wall");
}

static int64_t microseconds(struct timeval time) { return (int64_t)time.tv_sec * 1000000 + time.tv_usec; }

static void end_process_group(pid_t group) {
  /* Orphans are ours to reap, unless the box has a process 1 of its own. */
  while (kill(-group, SIGKILL) == 0)
    if (waitpid(-group, NULL, 0) < 0) usleep(200);
}

static void finish_run(struct run *run, int status, const struct rusage *usage) {
  run->running = false;
  run->status = status;
  run->wall_us = now_us() - run->started_us;
  struct usage start = run->is_forked ? run->box->fork_server.usage : (struct usage){0};
  run->cpu_us = MAX(run->cpu_us, start.cpu_us + microseconds(usage->ru_utime) + microseconds(usage->ru_stime));
  int64_t faulted_bytes = (usage->ru_minflt + usage->ru_majflt) * sysconf(_SC_PAGESIZE);
  int64_t peak_bytes = MAX((int64_t)usage->ru_maxrss * 1024 + run->mapped.last.unmapped_bytes, start.resident_bytes);
  run->peak_bytes = MAX(run->peak_bytes, final_peak(run, peak_bytes, faulted_bytes));
  if (run->box->may_fork) end_process_group(run->pid);
  live_groups[live_groups[0] != run->pid] = 0;

  while (read_stdout(run)) continue;
  while (read_stderr(run)) continue;
  if (run->stderr_pipe >= 0) close(run->stderr_pipe), run->stderr_pipe = -1;
  int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  check_output(run);
  if (signal == SIGSYS) stop(run, "allocation");
  if (signal == SIGXFSZ || files_over_cap(run)) stop(run, "files");
  empty_scratch(run->box);
}

static void reap(struct run **runs, size_t run_count) {
  struct signalfd_siginfo event;
  if (read(child_events, &event, sizeof event) < 0) return;
  int status;
  struct rusage usage;
  for (pid_t ended; (ended = wait4(-1, &status, WNOHANG, &usage)) > 0;)
    for (size_t i = 0; i < run_count; i++)
      if (runs[i]->running && runs[i]->pid == ended) finish_run(runs[i], status, &usage);
}

/* Waits for the next event, on the runs or on the caller's `extra` descriptors, or until the limits are next checked. */
void watch_once(struct run **runs, size_t run_count, struct pollfd *extra, size_t extra_count) {
  static int64_t last_check_us;
  static unsigned checks;
  enum { GRADER, GUARDIAN, CHILDREN, STDOUT, STDERRS, EXTRAS = STDERRS + 2 };
  int interval_ms = runs[0]->box->is_compiler ? CHECK_COMPILER_EVERY_MS : CHECK_EVERY_MS;
  bool is_paused = is_stdout_paused(runs[0]);
  struct pollfd sources[EXTRAS + 2] = {
      {STDIN_FILENO, POLLRDHUP, 0}, {guardian_pipe, POLLIN, 0}, {child_events, POLLIN, 0},
      {is_paused ? -1 : runs[0]->stdout_pipe, POLLIN, 0}, {-1, 0, 0}, {-1, 0, 0}};
  for (size_t i = 0; i < run_count; i++) sources[STDERRS + i] = (struct pollfd){runs[i]->stderr_pipe, POLLIN, 0};
  for (size_t i = 0; i < extra_count; i++) sources[EXTRAS + i] = extra[i];

  poll(sources, EXTRAS + extra_count, is_paused ? STDOUT_PAUSE_MS : interval_ms);
  if (sources[GRADER].revents || sources[GUARDIAN].revents) shut_down();
  for (size_t i = 0; i < extra_count; i++) extra[i].revents = sources[EXTRAS + i].revents;
  for (size_t i = 0; i < run_count; i++)
    if (sources[STDERRS + i].revents) read_stderr(runs[i]);
  if (sources[STDOUT].revents) take_stdout(runs[0]);
  if (sources[CHILDREN].revents) reap(runs, run_count);

  int64_t now = now_us();
  if (now - MAX(last_check_us, runs[0]->started_us) < interval_ms * 1000) return;
  last_check_us = now;
  checks++;
  for (size_t i = 0; i < run_count; i++)
    if (runs[i]->running) check_limits(runs[i], run_count == 2 ? runs[1 - i] : NULL, checks % CHECKS_PER_FILE_COUNT == 0);
}

/* Adds a JSON object to the reply's header, and what was kept of standard error to its body. */
void reply_facts(struct run *run) {
  int64_t head = MIN(run->stderr_bytes, STDERR_KEPT), tail = MIN(run->stderr_bytes - head, STDERR_KEPT);
  size_t oldest = tail == STDERR_KEPT ? (size_t)(run->stderr_bytes % STDERR_KEPT) : 0;
  reply_bytes(run->stderr_head, (size_t)head);
  reply_bytes(run->stderr_ring + oldest, (size_t)tail - oldest);
  reply_bytes(run->stderr_ring, oldest);
  reply_text("{\"exit\":%d,\"signal\":%d,\"stoppedFor\":\"%s\",\"cpuUs\":%lld,\"wallUs\":%lld,\"peakBytes\":%lld,"
             "\"stackBytes\":%lld,\"stdoutBytes\":%lld,\"stderrKept\":%lld,\"isStopped\":%s,\"isForked\":%s,",
             WIFEXITED(run->status) ? WEXITSTATUS(run->status) : -1,
             WIFSIGNALED(run->status) ? WTERMSIG(run->status) : 0, run->stopped_for ? run->stopped_for : "",
             (long long)run->cpu_us, (long long)run->wall_us, (long long)run->peak_bytes,
             (long long)run->stack_bytes, (long long)run->stdout_bytes, (long long)(head + tail),
             run->is_stopped ? "true" : "false", run->is_forked ? "true" : "false");
  reply_outputs(run);
  reply_text("}");
}
