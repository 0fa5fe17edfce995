// What a language's script means for finding and cutting its lines.
#pragma once

#include "engine/engine.hpp"

namespace recto {

struct Script {
  const char* name = "Latin";
  bool cased = true;    // Lines have an x-height, and ascenders above it.
  bool joined = false;  // Words may hold a long level stroke.
  bool square = false;  // Every character fills the height of the line.
};

// That of most of its letters.
Script script_of(const Language& language);

// A model for text that runs down the page. It reads a column turned anticlockwise.
inline bool is_vertical(const Language& language) { return language.name.ends_with("_vert"); }

}  // namespace recto
