// The capture code's C API, for hosts that run the game themselves and supply their own memory reads.
//
// A host opens a capture, calls blurlan_capture_on_send at the start of the game's event send, and calls
// blurlan_capture_watch on a timer. Records go to a ring file, where blurlan-agent finds them. Captures
// share nothing, so one process may open several. Addresses are the game's own 32-bit ones.
#ifndef BLURLAN_AGENT_CAPTURE_BLURLAN_CAPTURE_H_
#define BLURLAN_AGENT_CAPTURE_BLURLAN_CAPTURE_H_

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct blurlan_capture blurlan_capture;

// Zero the struct, then set struct_size, read and what else you have. Later versions only add fields at
// the end, where zero means the default.
typedef struct blurlan_host {
  size_t struct_size;  // sizeof(blurlan_host)
  void* context;       // The first argument of every callback.

  // Copies the game's memory and returns nonzero, or returns 0 if any of it is unreadable. It is given
  // wild addresses, and is called from every thread that calls this API.
  int (*read)(void* context, uint32_t address, void* out, uint32_t size);

  // Runs the game's `__thiscall function(self, argument)` and returns its result, or 0 if it cannot. This
  // is the racer look-up. It is called only inside blurlan_capture_on_send, on the game's thread.
  // Without it there is no health, unless the profile has `racer.address`.
  uint32_t (*call)(void* context, uint32_t function, uint32_t self, uint32_t argument);

  // Optional: nonzero if the calling thread is the game's. Without it, every thread that sends counts.
  int (*on_game_thread)(void* context);

  // Optional: a monotonic clock with any origin. The default is the system's.
  int64_t (*now_ms)(void* context);

  // Optional: when the stream starts, for a host whose now_ms is simulated. The stream's wall clock is
  // then this plus the time on now_ms since opening, and the PC's clock plays no part.
  int64_t start_unix_ms;

  const char* profile_path;  // Optional, UTF-8: a file that overrides the built-in profile key by key.
  const char* ring_folder;   // Optional, UTF-8: the default is where blurlan-agent looks.
  uint32_t ring_bytes;       // Optional: 64 KiB to 256 MiB, rounded up to a power of two; default 8 MiB.
} blurlan_host;

// Starts a stream. The struct and its strings need not outlive the call. On failure it returns NULL and
// leaves one sentence in `error` (which may be NULL); 512 bytes are usually enough.
blurlan_capture* blurlan_capture_open(const blurlan_host* host, char* error, size_t error_size);

// Call this for every send, before the game's own code runs. It never waits or allocates, and may be
// called from several threads and from inside itself. A sample that is due is taken in the next send
// that is not a hit, so pass on the events of all channels.
void blurlan_capture_on_send(blurlan_capture* capture, uint32_t channel, uint32_t event_id, uint32_t payload);

// Call this every 10 to 50 ms, also while the game sends nothing, from any one thread at a time. It makes
// a sample due every 200 ms, reads the profile's leads, notices the end of a race and keeps the heartbeat.
void blurlan_capture_watch(blurlan_capture* capture);

// The ring file, in UTF-8. The string lives as long as the capture.
const char* blurlan_capture_ring_path(const blurlan_capture* capture);

// Ends a running race, marks the stream closed and frees the capture. No other call on it may be running.
// The ring file stays for the agent. NULL is allowed.
void blurlan_capture_close(blurlan_capture* capture);

#ifdef __cplusplus
}
#endif

#endif  // BLURLAN_AGENT_CAPTURE_BLURLAN_CAPTURE_H_
