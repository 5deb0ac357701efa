/*
 * read(2) and write(2) for the judge's hot path, as a Node-API addon. Node's own readSync and writeSync spend more on
 * checks and requests than the rules spend on a move, and so does looking a buffer up at each call: the bytes pass
 * through one buffer of the addon's. Node-API's ABI is stable, so the little that is used of it is declared here, and
 * building needs no headers of Node's.
 */
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/prctl.h>
#include <unistd.h>

typedef void *env, *value, *call;
int napi_get_cb_info(env, call, size_t *count, value *arguments, value *self, void **data);
int napi_get_value_uint32(env, value, uint32_t *);
int napi_create_int32(env, int32_t, value *);
int napi_create_buffer(env, size_t size, void **bytes, value *);
int napi_create_reference(env, value, uint32_t count, void **reference);
int napi_create_function(env, const char *name, size_t length, value (*)(env, call), void *data, value *);
int napi_set_named_property(env, value object, const char *name, value);

enum { BUFFER_SIZE = 64 * 1024 };

/* Takes a descriptor and a size, and returns the count of bytes, or minus the error's number. */
static inline value transfer(env node, call given, int writes) {
  value arguments[2], result;
  size_t count = 2;
  uint32_t fd, size;
  void *bytes;
  ssize_t done = -1;
  if (napi_get_cb_info(node, given, &count, arguments, NULL, &bytes) ||
      napi_get_value_uint32(node, arguments[0], &fd) || napi_get_value_uint32(node, arguments[1], &size) ||
      size > BUFFER_SIZE) {
    errno = EINVAL;
  } else {
    do done = writes ? write(fd, bytes, size) : read(fd, bytes, size);
    while (done < 0 && errno == EINTR);
  }
  napi_create_int32(node, done < 0 ? -errno : done, &result);
  return result;
}

static value read_pipe(env node, call given) { return transfer(node, given, 0); }
static value write_pipe(env node, call given) { return transfer(node, given, 1); }

/* Has the kernel kill this process when its parent ends. If that is past, standard input has closed. Returns 0 or -1. */
static value follow_parent(env node, call given) {
  (void)given;
  value result;
  int failed = prctl(PR_SET_PDEATHSIG, SIGKILL);
  if (poll(&(struct pollfd){0, POLLIN, 0}, 1, 0) > 0) raise(SIGKILL);
  napi_create_int32(node, failed, &result);
  return result;
}

value napi_register_module_v1(env node, value exports) {
  value buffer, reader, writer, follower;
  void *bytes, *kept;
  if (napi_create_buffer(node, BUFFER_SIZE, &bytes, &buffer) || napi_create_reference(node, buffer, 1, &kept) ||
      napi_create_function(node, NULL, 0, read_pipe, bytes, &reader) ||
      napi_create_function(node, NULL, 0, write_pipe, bytes, &writer) ||
      napi_create_function(node, NULL, 0, follow_parent, NULL, &follower)) {
    return NULL;
  }
  napi_set_named_property(node, exports, "buffer", buffer);
  napi_set_named_property(node, exports, "read", reader);
  napi_set_named_property(node, exports, "write", writer);
  napi_set_named_property(node, exports, "followParent", follower);
  return exports;
}
