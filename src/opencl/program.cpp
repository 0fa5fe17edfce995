#include "opencl/program.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "kernels/colour_kernels.hpp"
#include "kernels/image_kernels.hpp"
#include "kernels/network_kernels.hpp"
#include "kernels/tanh_pieces.hpp"
#include "network/logits.hpp"
#include "opencl/cache.hpp"
#include "opencl/stopwatch.hpp"

namespace recto::opencl {
namespace {

// The compiler's first error, or else its first words.
std::string first_error_in(const std::string& log) {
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
    throw Error(Status::device,
                "the driver cannot compile the kernels (" + first_error_in(log) + ")");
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

std::string define(const std::string& name, int value) {
  return "#define " + name + " (" + std::to_string(value) + ")\n";
}

template <typename Values>
std::string define_list(const std::string& name, const Values& values) {
  std::string list;
  for (const auto value : values) list += (list.empty() ? "" : ", ") + std::to_string(value);
  return "#define " + name + ' ' + list + '\n';
}

std::string define_colour(const std::string& name, const ColourWeights& weights) {
  return define_list(name, std::array{weights.red, weights.green, weights.blue});
}

}  // namespace

std::string kernel_source() {
  const std::string parts[] = {
      define("ABSENT", absent_logit),
      define("ACTIVATION_ONE", activation_one),
      define("ACTIVATION_ZERO", activation_zero),
      define("CELL_BITS", cell_bits),
      define("CELL_SIZE", cell_size),
      define("LN_HUNDRED", ln_hundred),
      define("LN_TWO", ln_two),
      define("LOGIT_BITS", logit_bits),
      define("LOG_FLOOR", log_floor),
      define("LOG_ONE", log_one),
      define("LOG_PER_LOGIT", log_per_logit),
      define("NEGLIGIBLE", negligible_gap),
      define("RECTIFIED_ZERO", rectified_zero),
      define("RECTIFIER_BITS", rectifier_bits),
      define("SHARE_BITS", share_bits),
      define("STEP_CAPACITY", Step::capacity),
      define("STYLE_ONE", style_one),
      define("TANH_BITS", tanh_bits),
      define_list("FRACTION_POWERS", fraction_powers),
      define_list("WHOLE_POWERS", whole_powers),
      define_list("TANH_CONSTANT", tanh_constant),
      define_list("TANH_LINEAR", tanh_linear),
      define_list("TANH_SQUARE", tanh_square),
      define_colour("LUMA_WEIGHTS", luma_weights),
      define_colour("BLUE_WEIGHTS", blue_weights),
      define_colour("RED_WEIGHTS", red_weights),
      embedded_kernels,
  };
  return joined(parts, "");
}

std::vector<std::string> option_sets_for(std::string_view extensions) {
  // -w, since some drivers print their warnings.
  // The attribute queries only identify the vendor, most of whose cards have the instruction.
  constexpr std::pair<std::string_view, std::string_view> dot_products[] = {
      {"cl_nv_device_attribute_query", "-w -cl-std=CL1.2 -DDOT_NVIDIA"},
      {"cl_khr_integer_dot_product", "-w -cl-std=CL3.0 -DDOT_KHRONOS"},
      {"cl_amd_device_attribute_query", "-w -cl-std=CL1.2 -DDOT_AMD"},
      {"cl_amd_device_attribute_query", "-w -cl-std=CL1.2 -DDOT_AMD_GFX11"},
      {"cl_arm_integer_dot_product_accumulate_int8", "-w -cl-std=CL1.2 -DDOT_ARM"}};
  std::vector<std::string> sets;
  for (const auto& [extension, options] : dot_products) {
    if (extensions.find(extension) != std::string_view::npos) sets.emplace_back(options);
  }
  sets.emplace_back("-w -cl-std=CL1.2");
  return sets;
}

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
