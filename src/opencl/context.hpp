// One device with Recto's program on it, and the memory, queues and kernels that are made from it.
#pragma once

#include <cstddef>
#include <mutex>
#include <span>
#include <vector>

#include "base/deadline.hpp"
#include "base/geometry.hpp"
#include "opencl/program.hpp"

namespace recto::opencl {

// The driver keeps a buffer for as long as a command uses it, even after it has been released.
using Buffer = Owned<cl_mem>;
using Event = Owned<cl_event>;

// Threads may share any of these classes.
class Context {
 public:
  explicit Context(const FoundDevice& device);

  [[nodiscard]] Buffer allocate(size_t bytes) const;
  [[nodiscard]] Buffer upload(std::span<const std::byte> bytes) const;

  [[nodiscard]] cl_ulong largest_buffer() const { return largest_buffer_; }
  [[nodiscard]] double compile_seconds() const { return program_.compile_seconds; }

 private:
  friend class Kernel;
  friend class Queue;

  cl_device_id device_;
  cl_ulong largest_buffer_;
  size_t widest_group_ = 1;  // Along dimension 0.
  Owned<cl_context> handle_;
  Program program_;
};

// Commands run in order. None touches the host's memory once its call has returned, so a caller may
// give up at any time.
class Queue {
 public:
  explicit Queue(const Context& context);

  void write(cl_mem buffer, std::span<const std::byte> bytes) const;
  void read(cl_mem buffer, std::span<std::byte> bytes) const;
  // Sends the commands so far on their way.
  void flush() const;

 private:
  friend class Kernel;

  Owned<cl_command_queue> handle_;
};

// Returns once the commands, which have been flushed, are done. Throws if one failed.
void wait_for(std::span<const Event> events, const Deadline& deadline);

// An argument that gives each work-group so much local memory.
struct LocalMemory {
  size_t bytes;
};

class Kernel {
 public:
  Kernel(const Context& context, const char* name);

  // With at least `items.x` by exactly `items.y` work-items. Arguments are integers, buffers and
  // LocalMemory.
  template <typename... Arguments>
  [[nodiscard]] Event for_items(const Queue& queue, Point items,
                                const Arguments&... arguments) const {
    const size_t group = group_size(usual_group);
    return launch(queue, (size_t(items.x) + group - 1) / group, group, size_t(items.y),
                  arguments...);
  }

  // With exactly `groups` work-groups, each as near to `items` work-items as the device likes.
  template <typename... Arguments>
  [[nodiscard]] Event for_groups(const Queue& queue, int groups, int items,
                                 const Arguments&... arguments) const {
    return launch(queue, size_t(groups), group_size(size_t(items)), 1, arguments...);
  }

  static constexpr int usual_group = 128;

 private:
  template <typename... Arguments>
  Event launch(const Queue& queue, size_t groups, size_t group, size_t rows,
               const Arguments&... arguments) const {
    const std::lock_guard lock(mutex_);
    cl_uint index = 0;
    (set(index++, arguments), ...);
    return enqueue(queue, groups, group, rows);
  }

  [[nodiscard]] size_t group_size(size_t wanted) const;
  void set(cl_uint index, cl_int value) const;
  void set(cl_uint index, cl_mem buffer) const;
  void set(cl_uint index, const Buffer& buffer) const { set(index, buffer.get()); }
  void set(cl_uint index, LocalMemory memory) const;
  [[nodiscard]] Event enqueue(const Queue& queue, size_t groups, size_t group, size_t rows) const;

  Owned<cl_kernel> handle_;
  size_t largest_group_;
  size_t group_multiple_;
  mutable std::mutex mutex_;  // A kernel holds its arguments from set() to enqueue().
};

}  // namespace recto::opencl
