// The kernels' source, for drivers that the tests cannot run.
#include "opencl/program.hpp"

#include <cstdlib>
#include <fstream>
#include <regex>
#include <sstream>

#include "support/check.hpp"
#include "support/scratch.hpp"

using namespace recto;
using namespace recto::test;

namespace {

// The words that OpenCL C reserves and Clang still accepts as names, so that only other drivers
// would refuse them. They are from the specification's "Reserved Data Types" and "Keywords".
std::string reserved_words_in(const std::string& source) {
  const std::regex reserved(
      "quad[0-9]*|bool[0-9]+|complex|imaginary|(float|double)[0-9]+x[0-9]+|"
      "(u?(char|short|int|long)|half|float|double)(?!(2|3|4|8|16)$)[0-9]+|"
      "generic|uniform|pipe|queue_t|ndrange_t|clk_event_t|reserve_id_t");
  const std::regex comment_or_word("//.*|\\w+");
  std::string found;
  for (std::sregex_iterator token(source.begin(), source.end(), comment_or_word), end; token != end;
       ++token) {
    if (std::regex_match(token->str(), reserved)) found += token->str() + ' ';
  }
  return found;
}

struct Gpu {
  const char* target;
  const char* extension;
  const char* dot_product;  // Null if it has none.
};

constexpr const char* amd = "cl_amd_device_attribute_query";
constexpr Gpu gpus[] = {
    {"amdgcn-amd-amdhsa -nogpulib -mcpu=gfx803", amd, nullptr},
    {"amdgcn-amd-amdhsa -nogpulib -mcpu=gfx906", amd, "v_dot4_i32_i8"},
    {"amdgcn-amd-amdhsa -nogpulib -mcpu=gfx1030", amd, "v_dot4c_i32_i8"},
    {"amdgcn-amd-amdhsa -nogpulib -mcpu=gfx1100", amd, "v_dot4_i32_iu8"},
    {"nvptx64-nvidia-nvcl -march=sm_61", "cl_nv_device_attribute_query", "dp4a"}};

bool succeeds(const std::string& command) {
  return std::system(("{ " + command + "; } >/dev/null 2>&1").c_str()) ==
         0;  // NOLINT(cert-env33-c)
}

// One that knows gfx11. PoCL brings it along.
std::string recent_clang() {
  for (std::string name : {"clang", "clang-15"}) {
    if (succeeds(name + " --target=amdgcn --print-supported-cpus 2>&1 | grep gfx1100")) return name;
  }
  skip("Clang 15 or later is not installed");
}

}  // namespace

TEST(no_name_is_a_reserved_word) {
  ASSERT_TEXT(reserved_words_in("int4 quads, quad, int5; // quad\nint16 uniform;"),
              "quad int5 uniform ");
  ASSERT_TEXT(reserved_words_in(opencl::kernel_source()), "");
}

// The options are tried in turn, as they are on a driver.
LOOP_TEST(each_gpu_gets_its_own_dot_product, std::size(gpus)) {
  const Gpu& gpu = gpus[_i];
  Scratch scratch;
  const std::string source = scratch.write("kernels.cl", opencl::kernel_source());
  const std::string command = recent_clang() + " -O1 -S --target=" + gpu.target + " '" + source +
                              "' -o '" + source + ".s' ";
  for (const std::string& options : opencl::option_sets_for(gpu.extension)) {
    if (succeeds(command + options)) break;
  }
  std::ostringstream assembly;
  assembly << std::ifstream(source + ".s").rdbuf();
  ck_assert(assembly.str().find("along_lines") != std::string::npos);
  ck_assert_int_eq(assembly.str().find(gpu.dot_product != nullptr ? gpu.dot_product : "v_dot4") !=
                       std::string::npos,
                   gpu.dot_product != nullptr);
}
