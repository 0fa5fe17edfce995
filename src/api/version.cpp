#include "api/boundary.hpp"
#include "config.h"
#include "kernels/isa.hpp"

using namespace recto;
using namespace recto::api;

const char* recto_version() { return PACKAGE_VERSION; }

size_t recto_isa_count() {
  size_t count = 0;
  guarded(nullptr, [&] { count = usable_isas().size(); });
  return count;
}

const char* recto_isa_name(size_t index) {
  const char* name = nullptr;
  guarded(nullptr, [&] { name = isa_name(usable_isas().at(index)); });
  return name;
}

const char* recto_isa_in_use() {
  const char* name = nullptr;
  guarded(nullptr, [&] { name = isa_name(best_isa()); });
  return name;
}
