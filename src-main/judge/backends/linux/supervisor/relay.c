/*
 * Carries bytes between a program (side 0) and an interactor (side 1), and logs them. What a side does not take yet
 * is queued, and what a side that has ended is sent is dropped, so neither ever blocks or dies on a write.
 *
 * The interactor gets the end of its input only once it has asked for more than there is. Whether it needed that
 * does not depend on scheduling, so that is what "the program ended first" means.
 */
#include "supervisor.h"
#include <sys/mman.h>
#include <sys/time.h>
#include <sys/wait.h>

enum { PROGRAM, INTERACTOR };
enum { CHUNK = 64 * 1024, QUEUE_SIZE = 256 << 20 };

/* What waits to be written to each side. */
static struct queue {
  char *bytes;
  size_t start, end;
} queues[2];
static char *chunk;
static const char *accepted;
static bool program_first;
static micros asleep_since, next_look, look_after;
/* How much of its own time the interactor gets to find an earlier fault of a program that has failed, and until when. */
static const micros last_word = 1000 * MS;
static micros last_word_ends;
/* How often the sides have spoken strictly in turn, and how often they must have before the relay counts on it. */
static int last_speaker, streak, streak_needed;

void begin_relay(const char *accepted_codes) {
  if (!chunk) chunk = reserve(CHUNK);
  accepted = accepted_codes;
  program_first = false;
  asleep_since = next_look = last_word_ends = streak = 0;
  look_after = 100;
  streak_needed = 200;
  begin_log();
  for (int side = 0; side < 2; side++) {
    fcntl(run.children[side].feed, F_SETFL, O_NONBLOCK);
    fcntl(run.children[side].drain, F_SETFL, O_NONBLOCK);
  }
}

void relay_errors(const struct child *child) {
  if (child != run.children) return;
  log_errors(child);
  streak = 0;
}

static void drop_queue(struct queue *queue) {
  if (queue->bytes) munmap(queue->bytes, QUEUE_SIZE);
  *queue = (struct queue){0};
}

static void flush(int side) {
  struct queue *queue = &queues[side];
  ssize_t written = write(run.children[side].feed, queue->bytes + queue->start, queue->end - queue->start);
  if (written > 0 && (queue->start += written) == queue->end) queue->start = queue->end = 0;
}

static void deliver(int side, const char *bytes, size_t size) {
  struct queue *queue = &queues[side];
  if (run.children[side].ended) return;
  ssize_t written = queue->end ? 0 : write(run.children[side].feed, bytes, size);
  if (written > 0) bytes += written, size -= written;
  if (!size) return;
  if (!queue->bytes) queue->bytes = reserve(QUEUE_SIZE);
  if (queue->start >= queue->end - queue->start) {
    memmove(queue->bytes, queue->bytes + queue->start, queue->end -= queue->start);
    queue->start = 0;
  }
  memcpy(queue->bytes + queue->end, bytes, size);
  queue->end += size;
}

static bool has_room(int side) { return queues[side].end - queues[side].start < QUEUE_SIZE / 4; }

bool is_held_back(const struct child *child) { return run.mode == RELAY && !has_room(child == run.children); }

/* Returns false if the read was interrupted, or found the end. */
static bool pass_on(int side) {
  struct child *child = &run.children[side];
  ssize_t size = read(child->drain, chunk, CHUNK);
  if (size == 0) close_fd(&child->drain);
  if (size <= 0) return false;
  if ((child->output_total += size) > child->spec->output_bytes) {
    stop_child(child, "output");
    return false;
  }
  log_bytes(0, side == PROGRAM ? FROM_PROGRAM : TO_PROGRAM, chunk, size);
  deliver(!side, chunk, size);
  streak = side == last_speaker ? 0 : streak + 1;
  last_speaker = side;
  return true;
}

void relay_interest(int side, struct pollfd *from, struct pollfd *to) {
  if (!has_room(!side)) from->fd = -1;
  if (!queues[side].end) to->fd = -1;
}

void relay_ready(int side, bool readable) {
  if (queues[side].end) flush(side);
  if (readable) pass_on(side);
}

static volatile sig_atomic_t interrupted;
static void interrupt(int number) { interrupted = number; }

static void allow_interruption(bool allowed) {
  const int numbers[] = {SIGALRM, SIGCHLD, SIGIO};
  sigset_t set;
  sigemptyset(&set);
  for (size_t index = 0; index < COUNT(numbers); index++) {
    sigaddset(&set, numbers[index]);
    if (allowed) sigaction(numbers[index], &(struct sigaction){.sa_handler = interrupt}, NULL);
  }
  struct timeval period = {0, allowed ? 3 * TICK : 0};
  setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
  for (int side = 0; side < 2; side++) {
    fcntl(run.children[side].drain, F_SETFL, allowed ? 0 : O_NONBLOCK);
    fcntl(run.children[side].errors, F_SETOWN, getpid());
    fcntl(run.children[side].errors, F_SETFL, O_NONBLOCK | (allowed ? O_ASYNC : 0));
  }
  sigprocmask(allowed ? SIG_UNBLOCK : SIG_BLOCK, &set, NULL);
}

/*
 * While the sides speak in turn, the relay blocks on the one that is next, and saves a poll for every message. It
 * returns after some ticks, or when a child ends or writes to standard error. Returns whether it ran.
 */
bool relay_sprint(void) {
  struct child *sides = run.children;
  if (streak < streak_needed || sides[0].drain < 0 || sides[1].drain < 0) return false;
  interrupted = 0;
  allow_interruption(true);
  bool quiet = !unread(sides[0].errors) && !unread(sides[1].errors);
  while (quiet && !interrupted && !queues[0].end && !queues[1].end && pass_on(!last_speaker)) continue;
  allow_interruption(false);
  /* A wrong guess has cost a wait, so the next one takes more evidence. */
  if (unread(sides[last_speaker].drain)) streak = 0, streak_needed = MIN(4 * streak_needed, INT_MAX / 4);
  return true;
}

static bool accepts(const struct child *interactor) {
  char code[16];
  snprintf(code, sizeof code, ",%d,", WEXITSTATUS(interactor->status));
  return WIFEXITED(interactor->status) && !interactor->exceeded && strstr(accepted, code);
}

/* An interactor that polls with timeouts, or whose calls are hidden, shows its need by staying asleep. */
static bool needs_input(const struct child *interactor, micros time) {
  struct activity activity = activity_of(interactor);
  if (activity.running || !asleep_since) asleep_since = activity.running ? 0 : time;
  return activity.reading || (asleep_since && time - asleep_since > 500 * MS && !unread(interactor->input));
}

/* A program that has failed cannot be accepted, so nobody waits until all that it asked has been answered. */
static void cut_backlog(const struct child *program, struct child *interactor) {
  bool backlog = queues[INTERACTOR].end || unread(interactor->input);
  if (!program->ended || interactor->ended || !(program->exceeded || (program->status && backlog))) return;
  micros spent = interactor->cpu + interactor->slept;
  if (!last_word_ends) last_word_ends = spent + last_word;
  if (spent < last_word_ends) return;
  program_first = true;
  stop_child(interactor, NULL);
}

/* Passes on the ends of streams. Returns how soon it wants to look again. */
micros relay_step(void) {
  struct child *program = &run.children[PROGRAM], *interactor = &run.children[INTERACTOR];
  for (int side = 0; side < 2; side++) {
    if (run.children[side].ended) drop_queue(&queues[side]);
  }
  if (interactor->ended && !program_first && !accepts(interactor)) stop_child(program, NULL);
  cut_backlog(program, interactor);
  if (interactor->drain < 0 && !queues[PROGRAM].end) close_fd(&program->feed);
  if (program->drain >= 0 || queues[INTERACTOR].end || interactor->feed < 0 || interactor->ended) return TICK;

  micros time = now();
  if (time < next_look) return next_look - time;
  if (needs_input(interactor, time)) {
    program_first = true;
    close_fd(&interactor->feed);
  }
  look_after = MIN(2 * look_after, TICK);
  next_look = time + look_after;
  return look_after;
}

/* Completes the log. Returns whether the program ended first. */
bool end_relay(void) {
  for (int side = 0; side < 2; side++) {
    while (unread(run.children[side].drain) && pass_on(side)) continue;
    drop_queue(&queues[side]);
  }
  end_log();
  return program_first;
}
