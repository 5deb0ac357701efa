/*
 * A child's standard error, and a command's standard output.
 *
 * A replay shows standard error at the step where it was written, yet a program that writes none must cost nothing.
 * So the pipe is armed: its first write stops the writer for a moment. The judge asks for news every 8 ms,
 * and so before it takes any later line; it then asks at every line, until the run has been quiet for a while.
 */
#include "supervisor.h"
#include <sys/mman.h>

enum { HALF = 512 * 1024, CAPTURE_SIZE = 3 * HALF, CHUNK = 64 * 1024, QUIET_SYNCS = 500 };
static const micros pause_length = 8500;
static char *chunk;
static int quiet_syncs;

/* The first HALF bytes stay. After them comes the tail, of which the last HALF bytes count. */
static void keep(struct capture *capture, const char *bytes, size_t size) {
  if (!capture->bytes) capture->bytes = reserve(CAPTURE_SIZE);
  capture->total += size;
  size_t first = MIN(size, HALF - capture->head);
  memcpy(capture->bytes + capture->head, bytes, first);
  capture->head += first;
  char *tail = capture->bytes + HALF;
  if (capture->tail + size > 2 * HALF) {
    memmove(tail, tail + capture->tail - HALF, HALF);
    capture->tail = HALF;
  }
  memcpy(tail + capture->tail, bytes + first, size - first);
  capture->tail += size - first;
}

void export_capture(struct capture *capture, int fd) {
  size_t tail = MIN(capture->tail, HALF);
  write_all(fd, capture->bytes, capture->head);
  if (tail) write_all(fd, capture->bytes + HALF + capture->tail - tail, tail);
}

void free_capture(struct capture *capture) {
  if (capture->bytes) munmap(capture->bytes, CAPTURE_SIZE);
  capture->bytes = NULL;
}

static ssize_t read_chunk(int fd) {
  if (!chunk) chunk = reserve(CHUNK);
  return read(fd, chunk, CHUNK);
}

static void check_output(struct child *child) {
  int64_t errors = child->spec->counts_errors ? child->error_text.total : 0;
  if (run.mode != PLAY && child->output_total + errors > child->spec->output_bytes) stop_child(child, "output");
}

void arm_errors(struct child *child) {
  if (!run.record || run.mode != PLAY || child->armed || child->ended) return;
  fcntl(child->errors, F_SETOWN, child->pid);
  fcntl(child->errors, F_SETSIG, SIGSTOP);
  child->armed = !fcntl(child->errors, F_SETFL, O_NONBLOCK | O_ASYNC);
  quiet_syncs = QUIET_SYNCS;
}

void take_errors(struct child *child) {
  if (child->armed) {
    fcntl(child->errors, F_SETFL, O_NONBLOCK);
    child->armed = false;
    child->resume_at = now() + pause_length;
  }
  ssize_t size = read_chunk(child->errors);
  if (size <= 0) return;
  keep(&child->error_text, chunk, size);
  quiet_syncs = 0;
  check_output(child);
  if (run.mode == RELAY) relay_errors(child);
  if (child->spec->stand_in) log_errors(child);
}

/* Returns whether the judge should ask again at the next line. */
bool sync_errors(struct child *child) {
  child->errors_told = child->error_text.total;
  bool untold = false;
  for (int id = 0; id < run.count; id++) {
    struct child *other = &run.children[id];
    untold |= !other->ended && other->errors_told != other->error_text.total;
  }
  if (untold || ++quiet_syncs < QUIET_SYNCS) return true;
  bool missed = false;
  for (struct child *other = run.children; other < run.children + run.count; other++) {
    if (other->armed) continue;
    arm_errors(other);
    missed |= unread(other->errors) > 0;
  }
  quiet_syncs = QUIET_SYNCS;
  return missed;
}

void take_output(struct child *child) {
  ssize_t size = read_chunk(child->drain);
  if (size == 0) close_fd(&child->drain);
  if (size <= 0) return;
  int64_t room = child->spec->output_bytes - child->output_total;
  if (room > 0) write_all(child->sink >= 0 ? child->sink : bulk, chunk, MIN(size, room));
  child->output_total += size;
  check_output(child);
}
