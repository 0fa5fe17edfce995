// libFuzzer's entry points. RECTO_FUZZ_TARGET chooses the target: see scripts/fuzz.
#include <cstdio>
#include <cstdlib>

#include "base/error.hpp"
#include "fuzz/targets.hpp"

namespace {

const recto::fuzz::Target* chosen = nullptr;

}  // namespace

extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
  const char* const name = std::getenv("RECTO_FUZZ_TARGET");
  for (const recto::fuzz::Target& target : recto::fuzz::targets) {
    if (name == nullptr) std::puts(std::string(target.name).c_str());
    if (name != nullptr && target.name == name) chosen = &target;
  }
  if (name == nullptr) std::exit(0);
  recto::fuzz::expect(chosen != nullptr, "RECTO_FUZZ_TARGET names a target");
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* bytes, size_t size) {
  try {
    chosen->run({bytes, size});
  } catch (const recto::Error& error) {
    recto::fuzz::expect(error.status() != recto::Status::internal, error.what());
  }
  return 0;
}
