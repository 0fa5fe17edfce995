#include "opencl/source.hpp"

#include <array>

#include "base/text.hpp"
#include "kernels/colour_kernels.hpp"
#include "kernels/image_kernels.hpp"
#include "kernels/network_kernels.hpp"
#include "kernels/tanh_pieces.hpp"
#include "network/logits.hpp"

namespace recto::opencl {
namespace {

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
      define("SHARE_BITS", share_bits),
      define("STEP_CAPACITY", Step::capacity),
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
  // Some drivers print their warnings.
  const std::string plain = "-w -cl-std=CL1.2";
  // The attribute queries only identify the vendor, most of whose cards have the instruction.
  const std::pair<std::string_view, std::string> dot_products[] = {
      {"cl_nv_device_attribute_query", plain + " -DDOT_NVIDIA"},
      {"cl_khr_integer_dot_product", "-w -cl-std=CL3.0 -DDOT_KHRONOS"},
      {"cl_amd_device_attribute_query", plain + " -DDOT_AMD"},
      {"cl_amd_device_attribute_query", plain + " -DDOT_AMD_GFX11"},
      {"cl_arm_integer_dot_product_accumulate_int8", plain + " -DDOT_ARM"}};
  std::vector<std::string> sets;
  for (const auto& [extension, options] : dot_products) {
    if (extensions.find(extension) != std::string_view::npos) sets.push_back(options);
  }
  sets.push_back(plain);
  return sets;
}

}  // namespace recto::opencl
