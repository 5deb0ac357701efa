#include "supervisor.h"
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <time.h>

micros now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return time.tv_sec * 1000000LL + time.tv_nsec / 1000;
}

/* The supervisor's own failure. It leaves nothing behind, and the judge reads the cause from its standard error. */
void fail(const char *what) {
  static bool failing;
  dprintf(2, "%s: %s\n", what, strerror(errno));
  if (!failing) {
    failing = true;
    stop_run();
    close_run();
  }
  _exit(1);
}

void close_fd(int *fd) {
  if (*fd >= 0) close(*fd);
  *fd = -1;
}

void make_pipe(int *read_end, int *write_end) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC)) fail("cannot make a pipe");
  *read_end = ends[0];
  *write_end = ends[1];
}

void write_all(int fd, const void *bytes, size_t size) {
  while (size > 0) {
    ssize_t written = write(fd, bytes, size);
    if (written < 0 && errno == EINTR) continue;
    if (written < 0) fail("cannot write");
    bytes = (const char *)bytes + written;
    size -= written;
  }
}

int unread(int pipe) {
  int bytes = 0;
  if (pipe >= 0) ioctl(pipe, FIONREAD, &bytes);
  return bytes;
}

/* The start of a small file, as a string, which is empty if the file cannot be read. */
ssize_t read_text(int folder, const char *name, char *text, size_t size) {
  int fd = openat(folder, name, O_RDONLY | O_CLOEXEC);
  ssize_t length = fd < 0 ? -1 : read(fd, text, size - 1);
  close_fd(&fd);
  text[MAX(length, 0)] = 0;
  return length;
}

/* Memory that no child inherits: what a child holds before its exec counts in its peak. */
void *reserve(size_t size) {
  void *memory = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (memory == MAP_FAILED) fail("cannot get memory");
  madvise(memory, size, MADV_DONTFORK);
  return memory;
}
