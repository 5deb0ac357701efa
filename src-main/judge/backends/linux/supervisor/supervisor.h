/*
 * The supervisor does for a Node process what Node cannot: it starts programs pinned and confined, holds them to
 * their limits while the judge is blocked in a read, and reports exactly what they used. It lives as long as the
 * process that started it, and serves one run at a time. ../protocol.ts is the other side of its requests.
 */
#pragma once
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

typedef int64_t micros;
enum { MS = 1000, TICK = 10 * MS, MAX_CHILDREN = 255, MAX_SEATS = 16, MAX_THREADS = 1024 };
/* A contestant's descriptors end below the one on which the child reports its set-up, so it can never have that one. */
enum { MAX_FILES = 256, SETUP_FD = MAX_FILES };

/* What to start. The lists end with NULL. */
struct spec {
  char **argv, **env, **readable, **writable;
  const char *cwd, *input, *output;
  /* In a hosted run, what the tool starts in this program's place. The tool itself has none. */
  const char *stand_in;
  /* It is known to hold up the tool, and has done so once it had written `hangs_at` bytes. */
  bool suspect;
  int64_t hangs_at;
  /* A child is stopped a little past its CPU limit, which shows whether it was close. */
  micros cpu_limit, cpu_stop, wall_limit;
  /* If it is `metered`, what each of its turns adds to the CPU limit. */
  micros turn_cpu;
  bool metered;
  int64_t memory_kb, output_bytes, disk_bytes;
  int copies;
  /* `may_fork` is the wide profile of compilers. `max_processes` lets a contestant's program fork, and nothing more. */
  int max_processes;
  bool may_fork, counts_errors;
};

/* The start and the end of a stream of any length. */
struct capture {
  char *bytes;
  size_t head, tail;
  int64_t total;
};

struct usage {
  int64_t memory_kb;
  int threads, processes;
};

/* What a process is doing at one moment. */
struct activity {
  /* `halted` is stopped by a signal. */
  bool running, reading, napping, halted;
  /* A thread is in a plain read of the input, so no other stream will wake it. */
  bool reads_only_that;
  /* The time that it has spent on a core or waiting for one. Known only if it is not running. */
  micros awake;
};

struct child {
  const struct spec *spec;
  pid_t pid;
  /* `ended_first`: its tool went on until it had read to the end of its output. */
  bool ended, stopped, ended_first, input_ended;
  /* When its tool last spoke to it, or 0 if it has ended a line since. */
  micros asked_at;
  /* Descriptors, or -1. `input` and `output` are the child's own ends; `feed` and `drain` are their far ends. */
  int input, output, feed, drain, errors, errors_end, setup, listener, proc, scratch_lock, sink;
  char scratch[PATH_MAX];
  struct capture error_text;
  int64_t output_total, errors_told, disk_before;
  bool armed;
  micros resume_at;
  /* See meter.c. */
  unsigned turns;
  bool held;
  micros look_at;

  const char *exceeded;
  char start_error[256];
  bool refused_process, refused_socket;
  /* It has sent a signal that kills, or made a timer that can. */
  bool signalled;
  int status;
  micros started_at, ended_at, cpu, reaped_cpu, slept, paused;
  int64_t memory_kb, last_memory_kb;
  /* When it was last seen within its limits, and how much of its output was unread then. */
  micros sound_at;
  int sound_unread;

  micros checked_cpu, disk_due_cpu, rested_at, rested_awake, late_cpu;
};

enum mode { PLAY, COMMAND, RELAY, HOST };

struct run {
  bool active, record;
  enum mode mode;
  int count;
  struct child children[MAX_CHILDREN];
  /* The child that the judge waits for, and how often it has said so. */
  int turn;
  unsigned turns_heard;
  /* The game's number, and when the judge was first and last heard to wait for this child's present turn. */
  uint32_t game;
  micros turn_first_heard, turn_last_heard;
};
extern struct run run;

struct features {
  int landlock;
  bool seccomp, notify;
};
extern struct features features;

/* util.c */
micros now(void);
void fail(const char *what) __attribute__((noreturn));
void close_fd(int *fd);
void make_pipe(int *read_end, int *write_end);
void write_all(int fd, const void *bytes, size_t size);
int unread(int pipe);
ssize_t read_text(int folder, const char *name, char *text, size_t size);
void *reserve(size_t size);

/* run.c */
void open_run(enum mode mode, bool record, char *fields, size_t size);
/* Whether it reads a file and talks with nobody. */
bool is_command(const struct child *child);
void start_run(void);
void stop_child(struct child *child, const char *exceeded);
void reap(void);
bool all_ended(void);
void stop_run(void);
void close_run(void);

/* start.c */
void start_child(struct child *child);
void take_setup(struct child *child);

/* landlock.c, seccomp.c, notify.c */
int landlock_version(void);
bool confine_files(const struct child *child);
void probe_seccomp(void);
bool confine_calls(const struct spec *spec, int *listener);
void answer_call(struct child *child);

/* proc.c, activity.c */
bool is_tree(const struct child *child);
int list_processes(const struct child *child, pid_t *pids, int room);
micros cpu_of(const struct child *child);
struct usage usage_of(const struct child *child);
struct activity activity_of(const struct child *child);
bool is_blocked_on(const struct child *child, ino_t pipe);
struct activity judge_activity(void);
extern int judge_proc;

/* watch.c */
void begin_watch(void);
void watch(void);
void check_holdings(struct child *child);
void check_final_usage(struct child *child);

/* meter.c */
micros cpu_limit_of(const struct child *child);
micros wall_limit_of(const struct child *child);
void meter(struct child *child);
void grant_turns(struct child *child, unsigned turns);

/* streams.c */
void take_errors(struct child *child);
void take_output(struct child *child);
void arm_errors(struct child *child);
bool sync_errors(struct child *child);
void export_capture(struct capture *capture, int fd);
void free_capture(struct capture *capture);

/* scratch.c */
extern const char *scratch_root;
void make_scratch(struct child *child);
int64_t disk_used(const struct child *child);
/* Whether a disk that it may have written to is full. */
bool lacked_room(const struct child *child);
void remove_scratch(struct child *child);
void sweep_scratch(void);

/* log.c */
enum stream { FROM_PROGRAM, TO_PROGRAM, ERRORS_OF_PROGRAM };
void begin_log(void);
void log_bytes(int seat, enum stream stream, const void *bytes, uint32_t size);
void log_errors(const struct child *child);
void end_log(void);

/* host.c, stand-in.c */
void begin_host(void);
void host_interest(int seat, struct pollfd *drain, struct pollfd *feed, struct pollfd *far);
void host_ready(int seat, const struct pollfd *drain, const struct pollfd *feed, const struct pollfd *far);
micros host_step(void);
struct child *host_waits_for(void);
int64_t host_carried(void);
void end_host(void);
int stand_in(const char *self);

/* relay.c */
void begin_relay(const char *accepted_codes);
void relay_interest(int side, struct pollfd *from, struct pollfd *to);
void relay_ready(int side, bool readable);
void relay_errors(const struct child *child);
/* Whether the other side has left so much unread that no more is taken from this one. */
bool is_held_back(const struct child *child);
micros relay_step(void);
bool relay_sprint(void);
bool end_relay(void);

/* report.c */
extern int bulk;
void report_child(int fd, struct child *child);
void report_run(int fd, bool program_first);

/* cores.c */
int claim_core(pid_t worker);
