// Which models read a page if the user named no language, and what is said of its languages.
#pragma once

#include <vector>

#include "engine/records.hpp"
#include "image/raster.hpp"
#include "page/page.hpp"

namespace recto {

struct ModelChoice {
  const EngineCore* engine = nullptr;  // Null if the present one is to go on.
  bool starts_again = false;           // Or else it goes on with read_other_scripts().
};

// After the built-in model's first reading. Other scripts go to installed models, and a language
// for which the user has a model of their own goes to that.
ModelChoice choose_models(const PageContext& context, const PageRecord& page);

// Reads the lines again that have words of another script.
PageRecord read_other_scripts(const PageContext& context, PageRecord page);

// Takes out the words that no model could read, and returns a warning for each of their scripts. If
// there are too few to be sure of, they are read as Latin instead.
std::vector<Warning> take_out_other_scripts(const PageContext& context, const Raster& raster,
                                            PageRecord& page);

// The words have indices among the engine's language_names(), and get those of Page::languages.
void name_languages(const EngineCore& engine, Page& page);

}  // namespace recto
