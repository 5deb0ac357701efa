/* The dialogue of a relayed or hosted run, kept in the bulk file. `takeRecords` in ../index.ts reads it. */
#include "supervisor.h"

enum { LOG_BUFFER = 256 * 1024, MAX_LOG = 64 << 20 };

static char *buffer;
static size_t used, total;
static uint32_t ticks;
static micros began;

void begin_log(void) {
  if (!buffer) buffer = reserve(LOG_BUFFER);
  used = total = ticks = 0;
  began = now();
}

/* A record is its seat, size and stream in one word, its time in ticks, and its bytes. Only programs are timed. */
void log_bytes(int seat, enum stream stream, const void *bytes, uint32_t size) {
  if (!run.record || total > MAX_LOG) return;
  if (stream == FROM_PROGRAM) ticks = (now() - began) / 100;
  uint32_t header[] = {(uint32_t)seat << 24 | size << 2 | stream, ticks};
  if (used + sizeof header + size > LOG_BUFFER) end_log();
  memcpy(buffer + used, header, sizeof header);
  memcpy(buffer + used + sizeof header, bytes, size);
  used += sizeof header + size;
  total += sizeof header + size;
}

void log_errors(const struct child *child) {
  double written = child->error_text.total;
  log_bytes(child - run.children, ERRORS_OF_PROGRAM, &written, sizeof written);
}

void end_log(void) {
  write_all(bulk, buffer, used);
  used = 0;
}
