// The linker prefers these definitions to the loader's, which they then call.
#include "opencl/interposer.hpp"

#include <dlfcn.h>

#include <algorithm>
#include <mutex>
#include <set>

#include "opencl/driver.hpp"

namespace recto::test {

Interposer& interposer() {
  static Interposer state;
  return state;
}

namespace {

std::mutex spy_mutex;
std::set<cl_event> events_asked_about;

// With no function left to take from the loader, the linker would leave it out.
[[gnu::used]] const auto keeps_the_loader = &clUnloadPlatformCompiler;

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

bool fails(const char* function) {
  const std::lock_guard lock(spy_mutex);
  ++interposer().calls_of[function];
  if (++interposer().calls != interposer().failing_call) return false;
  interposer().failed_function = function;
  return true;
}

void count_objects(int change) {
  const std::lock_guard lock(spy_mutex);
  interposer().live_objects += change;
}

#define CALL(function, ...) (fails(#function) ? CL_OUT_OF_RESOURCES : REAL(function)(__VA_ARGS__))

template <typename Function, typename... Arguments>
auto create(const char* name, Function* function, cl_int* status, Arguments... arguments) {
  *status = CL_OUT_OF_HOST_MEMORY;
  const auto object = fails(name) ? nullptr : function(arguments..., status);
  if (object != nullptr) count_objects(1);
  return object;
}

#define CREATE(function, ...) create(#function, REAL(function), __VA_ARGS__)
#define RELEASE(function, object) (count_objects(-1), REAL(function)(object))

void note_launch(cl_kernel kernel, size_t group) {
  std::string name(64, '\0');
  REAL(clGetKernelInfo)(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  name.resize(name.find('\0'));
  const std::lock_guard lock(spy_mutex);
  ++interposer().launches_of[name];
  ++interposer().live_objects;
  interposer().largest_group = std::max(interposer().largest_group, group);
}

bool is_first_question(cl_event event) {
  const std::lock_guard lock(spy_mutex);
  return events_asked_about.insert(event).second;
}

void forget(cl_event event) {
  const std::lock_guard lock(spy_mutex);
  events_asked_about.erase(event);
}

}  // namespace
}  // namespace recto::test

using namespace recto::test;

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): they differ between headers.

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* ids, cl_uint* count) {
  return CALL(clGetPlatformIDs, room, ids, count);
}

cl_int clGetPlatformInfo(cl_platform_id id, cl_platform_info name, size_t room, void* value,
                         size_t* size) {
  return CALL(clGetPlatformInfo, id, name, room, value, size);
}

cl_int clGetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id* ids,
                      cl_uint* count) {
  return CALL(clGetDeviceIDs, platform, type, room, ids, count);
}

cl_int clGetDeviceInfo(cl_device_id id, cl_device_info name, size_t room, void* value,
                       size_t* size) {
  const cl_int status = CALL(clGetDeviceInfo, id, name, room, value, size);
  if (name == CL_DEVICE_TYPE) {
    *static_cast<cl_device_type*>(value) =
        interposer().poses_as_gpu ? CL_DEVICE_TYPE_GPU : CL_DEVICE_TYPE_CPU;
  }
  return status;
}

cl_context clCreateContext(const cl_context_properties* properties, cl_uint count,
                           const cl_device_id* devices,
                           void(CL_CALLBACK* notify)(const char*, const void*, size_t, void*),
                           void* data, cl_int* status) {
  return CREATE(clCreateContext, status, properties, count, devices, notify, data);
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int* status) {
  return CREATE(clCreateCommandQueue, status, context, device, properties);
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* bytes,
                      cl_int* status) {
  return CREATE(clCreateBuffer, status, context, flags, size, bytes);
}

cl_program clCreateProgramWithSource(cl_context context, cl_uint count, const char** texts,
                                     const size_t* sizes, cl_int* status) {
  return CREATE(clCreateProgramWithSource, status, context, count, texts, sizes);
}

cl_program clCreateProgramWithBinary(cl_context context, cl_uint count, const cl_device_id* devices,
                                     const size_t* sizes, const unsigned char** binaries,
                                     cl_int* verdicts, cl_int* status) {
  return CREATE(clCreateProgramWithBinary, status, context, count, devices, sizes, binaries,
                verdicts);
}

cl_int clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                      const char* options, void(CL_CALLBACK* notify)(cl_program, void*),
                      void* data) {
  return CALL(clBuildProgram, program, count, devices, options, notify, data);
}

cl_int clGetProgramInfo(cl_program program, cl_program_info name, size_t room, void* value,
                        size_t* size) {
  return CALL(clGetProgramInfo, program, name, room, value, size);
}

cl_int clGetProgramBuildInfo(cl_program program, cl_device_id device, cl_program_build_info name,
                             size_t room, void* value, size_t* size) {
  return CALL(clGetProgramBuildInfo, program, device, name, room, value, size);
}

cl_kernel clCreateKernel(cl_program program, const char* name, cl_int* status) {
  return CREATE(clCreateKernel, status, program, name);
}

cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                cl_kernel_work_group_info name, size_t room, void* value,
                                size_t* size) {
  const cl_int status = CALL(clGetKernelWorkGroupInfo, kernel, device, name, room, value, size);
  if (name == CL_KERNEL_WORK_GROUP_SIZE && interposer().group_limit > 0) {
    *static_cast<size_t*>(value) = std::min(*static_cast<size_t*>(value), interposer().group_limit);
  }
  return status;
}

cl_int clSetKernelArg(cl_kernel kernel, cl_uint index, size_t size, const void* value) {
  return CALL(clSetKernelArg, kernel, index, size, value);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                              const size_t* offset, const size_t* all, const size_t* each,
                              cl_uint count, const cl_event* after, cl_event* event) {
  const size_t group = each[0] * each[1];
  if (interposer().group_limit > 0 && group > interposer().group_limit)
    return CL_INVALID_WORK_GROUP_SIZE;
  const cl_int status = CALL(clEnqueueNDRangeKernel, queue, kernel, dimensions, offset, all, each,
                             count, after, event);
  if (status == CL_SUCCESS) note_launch(kernel, group);
  return status;
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool waits, size_t offset,
                            size_t size, const void* bytes, cl_uint count, const cl_event* after,
                            cl_event* event) {
  return CALL(clEnqueueWriteBuffer, queue, buffer, waits, offset, size, bytes, count, after, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool waits, size_t offset,
                           size_t size, void* bytes, cl_uint count, const cl_event* after,
                           cl_event* event) {
  const cl_int status =
      CALL(clEnqueueReadBuffer, queue, buffer, waits, offset, size, bytes, count, after, event);
  if (interposer().corrupts_results) *static_cast<unsigned char*>(bytes) ^= 1;
  return status;
}

cl_int clFlush(cl_command_queue queue) { return CALL(clFlush, queue); }

cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t room, void* value, size_t* size) {
  if (is_first_question(event) && fails("clGetEventInfo")) return CL_OUT_OF_RESOURCES;
  const cl_int status = REAL(clGetEventInfo)(event, name, room, value, size);
  if (interposer().kernels_fail) *static_cast<cl_int*>(value) = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return status;
}

cl_int clReleaseEvent(cl_event event) {
  forget(event);
  return RELEASE(clReleaseEvent, event);
}

cl_int clReleaseMemObject(cl_mem buffer) { return RELEASE(clReleaseMemObject, buffer); }
cl_int clReleaseKernel(cl_kernel kernel) { return RELEASE(clReleaseKernel, kernel); }
cl_int clReleaseProgram(cl_program program) { return RELEASE(clReleaseProgram, program); }
cl_int clReleaseCommandQueue(cl_command_queue queue) {
  return RELEASE(clReleaseCommandQueue, queue);
}
cl_int clReleaseContext(cl_context context) { return RELEASE(clReleaseContext, context); }

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
