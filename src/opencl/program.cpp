#include "opencl/program.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "opencl/cache.hpp"
#include "opencl/stopwatch.hpp"

namespace recto::opencl {
namespace {

// The compiler's first error, or else its first words.
std::string gist_of(const std::string& log) {
  constexpr size_t longest = 200;
  const size_t error = log.find("error");
  std::string_view rest = trimmed(std::string_view(log).substr(error == log.npos ? 0 : error));
  return one_line(std::string(take_until(rest, '\n').substr(0, longest)));
}

void build(cl_program program, cl_device_id device, const std::string& options) {
  const cl_int status = clBuildProgram(program, 1, &device, options.c_str(), nullptr, nullptr);
  if (status == CL_BUILD_PROGRAM_FAILURE) {
    const std::string log =
        query_bytes(clGetProgramBuildInfo, program, device, CL_PROGRAM_BUILD_LOG);
    throw Error(Status::device, "the driver cannot compile the kernels (" + gist_of(log) + ")");
  }
  check(status, "build the kernels");
}

// Null if there is none, or the driver refuses it.
Owned<cl_program> load(cl_context context, cl_device_id device, const CacheEntry& entry,
                       const std::string& options) {
  const std::optional<std::string> binary = entry.read();
  if (!binary) return nullptr;
  const size_t size = binary->size();
  const auto* bytes = reinterpret_cast<const unsigned char*>(binary->data());
  try {
    Owned<cl_program> program = create("load the kernels", clCreateProgramWithBinary, context, 1,
                                       &device, &size, &bytes, nullptr);
    build(program.get(), device, options);
    return program;
  } catch (const Error&) {
    return nullptr;
  }
}

// The context has one device, so each of these lists has one entry.
void save(cl_program program, const CacheEntry& entry) {
  size_t size = 0;
  if (clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, nullptr) !=
          CL_SUCCESS ||
      size == 0) {
    return;
  }
  std::string binary(size, '\0');
  char* bytes = binary.data();
  if (clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof bytes, &bytes, nullptr) == CL_SUCCESS) {
    entry.write(binary);
  }
}

}  // namespace

Program build_program(cl_context context, const FoundDevice& device, const std::string& source,
                      std::span<const std::string> option_sets) {
  const auto entry_for = [&](const std::string& options) {
    return CacheEntry("program", device.identity + '\n' + options + '\n' + source);
  };
  for (const std::string& options : option_sets) {
    if (auto program = load(context, device.id, entry_for(options), options)) {
      return {std::move(program)};
    }
  }
  const Stopwatch stopwatch;
  for (size_t set = 0;; ++set) {
    const char* text = source.c_str();
    Owned<cl_program> program =
        create("load the kernels", clCreateProgramWithSource, context, 1, &text, nullptr);
    try {
      build(program.get(), device.id, option_sets[set]);
    } catch (const Error&) {
      if (set + 1 == option_sets.size()) throw;
      continue;
    }
    save(program.get(), entry_for(option_sets[set]));
    return {std::move(program), stopwatch.seconds()};
  }
}

}  // namespace recto::opencl
