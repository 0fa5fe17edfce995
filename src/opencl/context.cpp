#include "opencl/context.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <thread>

namespace recto::opencl {
namespace {

void check_requirements(cl_device_id device) {
  // "OpenCL 1.2 ...". Older drivers lack entry points that the loader would call all the same.
  if (query_bytes(clGetDeviceInfo, device, CL_DEVICE_VERSION) < "OpenCL 1.2") {
    throw Error(Status::device, "the driver is older than OpenCL 1.2");
  }
  const bool little = query<cl_bool>(clGetDeviceInfo, device, CL_DEVICE_ENDIAN_LITTLE) == CL_TRUE;
  if (little != (std::endian::native == std::endian::little)) {
    throw Error(Status::device, "the order of its bytes is not the CPU's");
  }
}

}  // namespace

Context::Context(const FoundDevice& device)
    : device_(device.id),
      largest_buffer_(query<cl_ulong>(clGetDeviceInfo, device_, CL_DEVICE_MAX_MEM_ALLOC_SIZE)) {
  check_requirements(device_);
  const std::string sizes = query_bytes(clGetDeviceInfo, device_, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  std::memcpy(&widest_group_, sizes.data(), std::min(sizes.size(), sizeof widest_group_));

  const cl_context_properties properties[] = {
      CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.platform), 0};
  handle_ = create("open the device", clCreateContext, properties, 1, &device_, nullptr, nullptr);
  program_ =
      build_program(handle_.get(), device, kernel_source(),
                    option_sets_for(query_bytes(clGetDeviceInfo, device_, CL_DEVICE_EXTENSIONS)));
}

Buffer Context::allocate(size_t bytes) const {
  return create("allocate memory", clCreateBuffer, handle_.get(), CL_MEM_READ_WRITE, bytes,
                nullptr);
}

Buffer Context::upload(std::span<const std::byte> bytes) const {
  return create("allocate memory", clCreateBuffer, handle_.get(),
                CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes.size(),
                const_cast<std::byte*>(bytes.data()));
}

Queue::Queue(const Context& context)
    : handle_(create("make a queue", clCreateCommandQueue, context.handle_.get(), context.device_,
                     0)) {}

void Queue::write(cl_mem buffer, std::span<const std::byte> bytes) const {
  check(clEnqueueWriteBuffer(handle_.get(), buffer, CL_TRUE, 0, bytes.size(), bytes.data(), 0,
                             nullptr, nullptr),
        "send data");
}

void Queue::read(cl_mem buffer, std::span<std::byte> bytes) const {
  check(clEnqueueReadBuffer(handle_.get(), buffer, CL_TRUE, 0, bytes.size(), bytes.data(), 0,
                            nullptr, nullptr),
        "fetch a result");
}

void Queue::flush() const { check(clFlush(handle_.get()), "start the kernels"); }

// clWaitForEvents() cannot be cancelled, and some drivers spin in it on a core that we have use
// for.
void wait_for(std::span<const Event> events, const Deadline& deadline) {
  constexpr std::chrono::microseconds longest_pause(2000);
  std::chrono::microseconds pause(32);
  for (const Event& event : events) {
    for (;;) {
      deadline.check();
      const auto status =
          query<cl_int>(clGetEventInfo, event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
      if (status < 0) check(status, "run a kernel");
      if (status == CL_COMPLETE) break;
      std::this_thread::sleep_for(pause);
      pause = std::min(pause + pause / 8, longest_pause);
    }
  }
}

Kernel::Kernel(const Context& context, const char* name)
    : handle_(create("load a kernel", clCreateKernel, context.program_.handle.get(), name)) {
  const auto size = [&](cl_kernel_work_group_info which) {
    return std::max<size_t>(
        query<size_t>(clGetKernelWorkGroupInfo, handle_.get(), context.device_, which), 1);
  };
  largest_group_ = std::min(size(CL_KERNEL_WORK_GROUP_SIZE), context.widest_group_);
  group_multiple_ = size(CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE);
}

// Where a group cannot be as large as wanted, its items share the work in even turns.
size_t Kernel::group_size(size_t wanted) const {
  const size_t turns = (wanted + largest_group_ - 1) / largest_group_;
  const size_t items = (wanted + turns - 1) / turns;
  return std::min((items + group_multiple_ - 1) / group_multiple_ * group_multiple_,
                  largest_group_);
}

void Kernel::set(cl_uint index, cl_int value) const {
  check(clSetKernelArg(handle_.get(), index, sizeof value, &value), "set up a kernel");
}

void Kernel::set(cl_uint index, cl_mem buffer) const {
  check(clSetKernelArg(handle_.get(), index, sizeof(cl_mem), &buffer), "set up a kernel");
}

void Kernel::set(cl_uint index, LocalMemory memory) const {
  check(clSetKernelArg(handle_.get(), index, memory.bytes, nullptr), "set up a kernel");
}

Event Kernel::enqueue(const Queue& queue, size_t groups, size_t group, size_t rows) const {
  const size_t all[] = {groups * group, rows};
  const size_t each[] = {group, 1};
  cl_event event = nullptr;
  check(clEnqueueNDRangeKernel(queue.handle_.get(), handle_.get(), 2, nullptr, all, each, 0,
                               nullptr, &event),
        "start a kernel");
  return Event(event);
}

}  // namespace recto::opencl
