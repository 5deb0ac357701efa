/*
 * A run in which a tool, the last child, means to start the programs itself. What it starts for each seat is a
 * stand-in (stand-in.c), and the bytes between that and the seat's real program pass through here. A program starts
 * when its stand-in does, so the tool's own start takes none of its time.
 *
 * The end of a stream is passed on only once the tool has come to rest. So who ended first does not depend on
 * scheduling, and a program whose tool has done with it is stopped as it reads, and never sees its input end.
 */
#include "supervisor.h"

enum { CHUNK = 64 * 1024 };
/* A tool that never rests still gets the end of a stream after this long. */
static const micros patience = 500 * MS;

/* Bytes that were read from one side, and wait for room on the other. */
struct flow {
  char *bytes;
  size_t start, end;
};

static struct seat {
  /* The named pipes. The stand-in is gone once `to_tool` is closed. */
  int from_tool, to_tool;
  struct flow up, down;
  /* The stand-in's standard output. */
  ino_t heard_on;
  int64_t sent;
} seats[MAX_SEATS];
static int seat_count;
static micros due_since, next_look, look_after;

static struct child *tool(void) { return &run.children[run.count - 1]; }
static bool is_empty(const struct flow *flow) { return flow->start == flow->end; }

/* Both ends are opened before the tool starts, so it cannot put anything else in a pipe's place. */
static int open_pipe(const char *stand_in, const char *ending, int flags) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s%s", stand_in, ending);
  if (mkfifo(path, 0600)) fail("cannot make a named pipe");
  int reader = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
  int fd = flags == O_RDONLY ? reader : open(path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (fd < 0) fail("cannot open a named pipe");
  if (fd != reader) close(reader);
  return fd;
}

void begin_host(void) {
  static char *memory;
  if (!memory) memory = reserve(2 * MAX_SEATS * CHUNK);
  if (run.count - 1 > MAX_SEATS) fail("too many seats");
  begin_log();
  due_since = 0;
  for (seat_count = 0; seat_count < run.count - 1; seat_count++) {
    struct child *program = &run.children[seat_count];
    char *bytes = memory + 2 * seat_count * CHUNK;
    seats[seat_count] = (struct seat){.from_tool = open_pipe(program->spec->stand_in, ".to", O_RDONLY),
                                      .to_tool = open_pipe(program->spec->stand_in, ".from", O_WRONLY),
                                      .up = {.bytes = bytes},
                                      .down = {.bytes = bytes + CHUNK}};
    fcntl(program->feed, F_SETFL, O_NONBLOCK);
  }
}

/* What nobody will read is dropped. */
static void flush(struct flow *flow, int to) {
  if (is_empty(flow)) return;
  ssize_t written = to < 0 ? -1 : write(to, flow->bytes + flow->start, flow->end - flow->start);
  if (written > 0) flow->start += written;
  else if (to < 0 || errno == EPIPE) flow->start = flow->end;
}

static bool fill(struct flow *flow, int *from) {
  ssize_t size = read(*from, flow->bytes, CHUNK);
  if (size == 0) close_fd(from);
  flow->start = 0;
  flow->end = MAX(size, 0);
  return size > 0;
}

static void carry_up(int id) {
  struct seat *seat = &seats[id];
  struct child *program = &run.children[id];
  if (is_empty(&seat->up) && program->drain >= 0 && fill(&seat->up, &program->drain)) {
    if ((program->output_total += seat->up.end) > program->spec->output_bytes) {
      stop_child(program, "output");
      seat->up.end = 0;
      return;
    }
    if (program->sink >= 0) write_all(program->sink, seat->up.bytes, seat->up.end);
    log_bytes(id, FROM_PROGRAM, seat->up.bytes, seat->up.end);
    if (seat->up.bytes[seat->up.end - 1] == '\n') program->asked_at = 0;
  }
  flush(&seat->up, seat->to_tool);
}

static void carry_down(int id) {
  struct seat *seat = &seats[id];
  struct child *program = &run.children[id];
  struct flow *flow = &seat->down;
  if (is_empty(flow) && seat->from_tool >= 0 && fill(flow, &seat->from_tool)) {
    /* The first bytes are the stand-in's own. */
    if (!seat->sent) memcpy(&seat->heard_on, flow->bytes, flow->start = MIN(flow->end, sizeof seat->heard_on));
    if (!seat->sent && !program->ended) start_child(program);
    if (!is_empty(flow)) log_bytes(id, TO_PROGRAM, flow->bytes + flow->start, flow->end - flow->start);
    seat->sent += flow->end;
    program->asked_at = now();
  }
  flush(flow, program->ended ? -1 : program->feed);
}

/* `far` are two more slots, for the stand-in's pipes. */
void host_interest(int id, struct pollfd *drain, struct pollfd *feed, struct pollfd *far) {
  const struct seat *seat = &seats[id];
  if (!is_empty(&seat->up)) drain->fd = -1;
  if (is_empty(&seat->down)) feed->fd = -1;
  far[0] = (struct pollfd){is_empty(&seat->down) ? seat->from_tool : -1, POLLIN, 0};
  far[1] = (struct pollfd){run.children[id].pid ? seat->to_tool : -1, is_empty(&seat->up) ? 0 : POLLOUT, 0};
}

void host_ready(int id, const struct pollfd *drain, const struct pollfd *feed, const struct pollfd *far) {
  if (far[1].revents & POLLERR) close_fd(&seats[id].to_tool);
  if (far[0].revents || feed->revents) carry_down(id);
  if (far[1].revents || drain->revents) carry_up(id);
}

enum due { NOTHING, END_OF_OUTPUT, END_OF_INPUT, DISMISSAL };

static enum due due_at(int id) {
  const struct seat *seat = &seats[id];
  const struct child *program = &run.children[id];
  if (!program->pid) return NOTHING;
  if (program->ended) return program->drain < 0 && is_empty(&seat->up) && seat->to_tool >= 0 ? END_OF_OUTPUT : NOTHING;
  if (program->stopped || seat->from_tool >= 0 || !is_empty(&seat->down) || program->feed < 0) return NOTHING;
  return seat->to_tool < 0 ? DISMISSAL : END_OF_INPUT;
}

static void settle(int id, bool tool_rests) {
  struct child *program = &run.children[id];
  struct pollfd stand_in = {seats[id].to_tool, 0, 0};
  if (program->pid && poll(&stand_in, 1, 0) > 0) close_fd(&seats[id].to_tool), carry_up(id);
  enum due due = due_at(id);
  if (due == DISMISSAL && activity_of(program).reading) stop_child(program, NULL);
  if (due == END_OF_INPUT && tool_rests) close_fd(&program->feed), program->input_ended = true;
  if (due != END_OF_OUTPUT || !tool_rests) return;
  program->ended_first = true;
  close_fd(&seats[id].to_tool);
}

/* Passes on the ends of streams. Returns how soon it wants to look again. */
micros host_step(void) {
  bool any_due = false;
  for (int id = 0; id < seat_count; id++) {
    struct child *program = &run.children[id];
    if (program->ended) flush(&seats[id].down, -1);
    if (tool()->ended && !program->pid) program->ended = true;
    if (tool()->ended && (tool()->status || tool()->exceeded)) stop_child(program, NULL);
    any_due |= due_at(id) != NOTHING;
  }
  if (!any_due) return due_since = 0, TICK;

  micros time = now();
  if (!due_since) due_since = time, look_after = 100, next_look = time + look_after;
  if (time < next_look) return next_look - time;
  bool rests = !tool()->ended && (!activity_of(tool()).running || time - due_since > patience);
  for (int id = 0; id < seat_count; id++) settle(id, rests);
  look_after = MIN(2 * look_after, TICK);
  next_look = time + look_after;
  return look_after;
}

static int64_t left_to_say(const struct child *suspect) { return suspect->spec->hangs_at - suspect->output_total; }

/* One that hangs only later in the game keeps its moves until then. */
static struct child *nearest_suspect(void) {
  struct child *found = NULL;
  for (struct child *program = run.children; program < tool(); program++) {
    if (!program->spec->suspect || !program->pid || program->ended) continue;
    if (!found || left_to_say(program) < left_to_say(found)) found = program;
  }
  return found;
}

/*
 * Of the programs that wait for input, the one that the tool is reading. It may have told the others something that
 * needs no answer. If it reads several, or none plainly, the one that was last spoken to and has not answered.
 */
struct child *host_waits_for(void) {
  struct child *suspect = nearest_suspect();
  if (suspect) return suspect;
  int found = -1;
  bool found_read = false;
  for (int id = 0; id < seat_count; id++) {
    struct child *program = &run.children[id];
    if (!program->pid || program->ended) continue;
    bool is_read = seat_count > 1 && is_blocked_on(tool(), seats[id].heard_on);
    if (found >= 0 && (is_read == found_read ? program->asked_at <= run.children[found].asked_at : found_read)) continue;
    found = id;
    found_read = is_read;
  }
  return found < 0 ? NULL : &run.children[found];
}

int64_t host_carried(void) {
  int64_t total = 0;
  for (int id = 0; id < seat_count; id++) total += seats[id].sent + run.children[id].output_total;
  return total;
}

/* Completes the log, and each program's copy of its output. */
void end_host(void) {
  for (int id = 0; id < seat_count; id++) {
    close_fd(&seats[id].to_tool);
    close_fd(&seats[id].from_tool);
    do carry_up(id);
    while (unread(run.children[id].drain));
    /* One that was only started may be waited for, but has not been asked anything. */
    if (seats[id].sent <= (int64_t)sizeof seats[id].heard_on) run.children[id].asked_at = 0;
  }
  seat_count = 0;
  end_log();
}
