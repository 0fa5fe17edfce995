// How a word is set.
#pragma once

namespace recto {

struct TypeStyle {
  bool bold = false;
  bool italic = false;
  bool fixed_width = false;
  bool operator==(const TypeStyle&) const = default;
};

}  // namespace recto
