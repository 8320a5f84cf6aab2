/*
 * The supervisor runs programs for one job slot and reports what they did. It knows nothing of
 * problems or verdicts. Whatever it cannot do ends it, with the reason on standard error.
 */
#pragma once
#define _GNU_SOURCE
#define _FILE_OFFSET_BITS 64

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/types.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define MIN(a, b) ((a) < (b) ? (a) : (b))

enum { MAX_FILES = 4096, MAX_TASKS = 256, MAX_SHARED_MAPPINGS = 256, STDERR_KEPT = 32 * 1024 };

/* The descriptors after the standard three. Only a fork server has the last two. */
enum { CHANNEL_FD = 3, SERVER_FD, LIBRARY_FD };

struct usage {
  int64_t cpu_us, resident_bytes, page_table_bytes, stack_bytes, tasks;
  int64_t peak_bytes, private_bytes, shmem_bytes, file_bytes; /* VmHWM, RssAnon, RssShmem and RssFile. */
  int64_t faulted_bytes;                                      /* One page for each page fault so far. */
  int64_t unmapped_bytes; /* Pages of files that its fork server has, and that it has not touched. */
};

struct fork_server {
  int socket;         /* 0 where there is no server. */
  struct usage usage; /* What starting it took. Each copy is charged that, as if it had started by itself. */
};

/* What a fork server is told of a run. The program's descriptors come with it, and then Landlock's rules. */
struct fork_order {
  int64_t cpu_limit_us, memory_limit, output_limit, file_bytes;
  bool use_namespaces, use_landlock, has_channel;
};

/* What a program may see. It is set up once and serves many runs. */
struct box {
  char *work;         /* The one folder that it may write to. */
  bool is_scratch;    /* That folder is emptied after each run. */
  bool may_fork, is_compiler;
  bool allows_shadow_memory;
  int64_t file_bytes; /* The cap on what the folder holds. */
  int work_fd;
  int tmp_fd;         /* The box's own /tmp, or -1. */
  int64_t tmp_inodes; /* How many inodes that uses before a program has run. */
  int *readable_fds;
  size_t readable_count;
  pid_t init; /* Process 1 of the box's namespaces, or 0. */
  int mount_ns, pid_ns;
  struct fork_server fork_server;
};

/* An anonymous shared mapping. Those that were first seen together form a group. */
struct shared_mapping {
  uint64_t inode;
  int64_t bytes, group, group_bytes;
};

/* What memory.c remembers from one check to the next. */
struct mapped_memory {
  struct usage last;
  int64_t unexplained_bytes, most_shmem_bytes, listings;
  size_t shared_count;
  struct shared_mapping shared[MAX_SHARED_MAPPINGS];
};

/* One run of a program: what was requested, its state while it runs, and what it did. */
struct run {
  struct box *box;
  char **argv, **env;
  const char *spill_path; /* The start of the names of the files that take output too large for a reply. */
  int64_t cpu_limit_us, wall_limit_us, memory_limit, stack_limit, output_limit;
  bool is_forked; /* Asked for, and cleared if the fork server fails. */

  pid_t pid;
  bool running, is_stopped;
  int stdout_pipe, stdout_file, channel_file, stderr_pipe; /* -1 where there is none. */
  int64_t input_bytes, started_us, excused_us, stdout_read_us;
  struct mapped_memory mapped;

  int status;
  const char *stopped_for;
  int64_t cpu_us, wall_us, peak_bytes, stack_bytes, stdout_bytes, stderr_bytes;
  char stderr_head[STDERR_KEPT], stderr_ring[STDERR_KEPT];
};

/* Each file below calls only the files that are listed above it. main.c comes last. */

/* process.c */
extern bool use_namespaces, use_landlock;
extern int child_events;            /* Becomes readable when a child has ended. */
extern int guardian_pipe;           /* Becomes readable when the guardian has ended. */
extern volatile pid_t *live_groups; /* The process groups of the two running programs, shared with the guardian. */
_Noreturn void die(const char *what, const char *subject);
_Noreturn void shut_down(void);
long must(long result, const char *what);
void close_from(int first);
bool has_tmpfs_scratch(const struct box *box);

/* wire.c */
bool read_request(void);
const char *next_word(void);
int64_t next_number(void);
char **next_list(void);
void copy_request_body(int to);
void reply_text(const char *format, ...) __attribute__((format(printf, 1, 2)));
void reply_bytes(const void *bytes, size_t size);
void send_reply(void);

/* namespaces.c */
void enter_own_namespaces(void);
void mount_own_proc(void);
void build_box_namespaces(struct box *box, const char *root_folder, char **readable, char **links);
void spawn_next_in(const struct box *box);

/* landlock.c: each returns -1 and sets errno on failure. */
int create_ruleset(const struct box *box);
int enter_ruleset(int ruleset);
long landlock_version(void);

/* seccomp.c: likewise. */
int apply_seccomp(const struct run *run);

/* confine.c */
int set_limit(int resource, int64_t value, bool is_hard);
const char *confine(const struct run *run, int ruleset); /* Returns the step that failed, or NULL. */

/* usage.c */
int64_t now_us(void);
pid_t live_task_of(pid_t process);
struct usage usage_of(const struct run *run);
int64_t time_waiting_for_core_us(const struct run *run);
bool is_busy(const struct run *run);
bool has_closed(const struct run *run, int pipe_end);

/* memory.c */
int64_t memory_in_use(struct run *run, const struct usage *usage);
int64_t final_peak(const struct run *run, int64_t peak_bytes, int64_t faulted_bytes);

/* work-folder.c */
bool files_over_cap(const struct run *run);
void empty_scratch(const struct box *box);

/* output.c */
int open_stdout(struct run *run);
bool read_stdout(struct run *run);
int create_channel_file(void);
void copy_file(int from, int to, const char *name);
void reply_outputs(struct run *run);

/* execute.c: the process gets `descriptors` as its own 0, 1, 2 and so on, but for those that are -1. */
pid_t execute(const struct run *run, const int *descriptors, bool is_fork_server);

/* fork-server.c */
void open_fork_server(struct run *start, const char *library_path, int input);
void close_fork_server(struct box *box);
pid_t fork_from_server(const struct run *run, const int *descriptors); /* Returns 0 on failure. */

/* spawn.c */
void spawn(struct run *run, int input, int output);

/* watch.c */
void watch_once(struct run **runs, size_t run_count, struct pollfd *extra, size_t extra_count);
void stop(struct run *run, const char *limit);
void reply_facts(struct run *run);

/* conversation.c */
void converse(struct run *program, struct run *judge, int accepting_status, bool record);

/* server.c */
_Noreturn void serve(const char *root_folder);
