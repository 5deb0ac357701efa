/* How children ended, as one line of JSON. Their output goes to the bulk file, and the line says where. */
#include "supervisor.h"
#include <sys/wait.h>

int bulk;

static void print_string(FILE *out, const char *text) {
  if (!text || !*text) {
    fputs("null", out);
    return;
  }
  fputc('"', out);
  for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
    fprintf(out, *at < ' ' || *at == '"' || *at == '\\' ? "\\u%04x" : "%c", *at);
  }
  fputc('"', out);
}

static const char *boolean(bool value) { return value ? "true" : "false"; }
static long long bulk_size(void) { return lseek(bulk, 0, SEEK_CUR); }

static void print_child(FILE *out, struct child *child) {
  long long start = bulk_size();
  export_capture(&child->error_text, bulk);
  fprintf(out, "{\"exitCode\":%d,\"signal\":%d,\"stopped\":%s,\"refusedProcess\":%s,\"refusedSocket\":%s,",
          WEXITSTATUS(child->status), WIFSIGNALED(child->status) ? WTERMSIG(child->status) : 0, boolean(child->stopped),
          boolean(child->refused_process), boolean(child->refused_socket));
  fprintf(out, "\"signalled\":%s,\"started\":%s,\"endedFirst\":%s,\"inputEnded\":%s,", boolean(child->signalled),
          boolean(child->pid), boolean(child->ended_first), boolean(child->input_ended));
  fprintf(out, "\"owed\":%s,\"endedAt\":%lld,\"outputBytes\":%lld,", boolean(child->asked_at),
          (long long)child->ended_at, (long long)child->output_total);
  fprintf(out, "\"cpu\":%lld,\"wall\":%lld,\"memoryKb\":%lld,\"soundAt\":%lld,\"soundUnread\":%d,",
          (long long)child->cpu, (long long)(child->ended_at - child->started_at), (long long)child->memory_kb,
          (long long)child->sound_at, child->sound_unread);
  fprintf(out, "\"errors\":[%lld,%lld],\"errorsTotal\":%lld,\"exceeded\":", start, bulk_size(),
          (long long)child->error_text.total);
  print_string(out, child->exceeded);
  fputs(",\"startError\":", out);
  print_string(out, child->start_error);
  fputc('}', out);
}

struct line {
  FILE *out;
  char *text;
  size_t size;
};

static FILE *open_line(struct line *line) {
  if (!(line->out = open_memstream(&line->text, &line->size))) fail("cannot get memory");
  return line->out;
}

static void send_line(int fd, struct line *line) {
  fputc('\n', line->out);
  fclose(line->out);
  write_all(fd, line->text, line->size);
  free(line->text);
}

void report_child(int fd, struct child *child) {
  struct line line;
  print_child(open_line(&line), child);
  send_line(fd, &line);
}

/* The run is cleared away before the report goes out, so whoever reads it finds nothing left. */
void report_run(int fd, bool program_first) {
  struct line line;
  FILE *out = open_line(&line);
  fprintf(out, "{\"outputSize\":%lld,\"programFirst\":%s,\"children\":[", bulk_size(), boolean(program_first));
  for (int id = 0; id < run.count; id++) {
    if (id) fputc(',', out);
    print_child(out, &run.children[id]);
  }
  fputs("]}", out);
  close_run();
  send_line(fd, &line);
}
