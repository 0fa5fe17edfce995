// Where exceptions become Tesseract's failures, and values become memory that a C caller owns.
#pragma once

#include <recto/recto.hpp>

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <memory>
#include <new>
#include <string>
#include <vector>

#include "cli/common/limits.hpp"
#include "cli/common/program.hpp"
#include "cli/tesseract/settings.hpp"
#include "libtesseract/capi.h"

namespace recto::libtesseract {

// The base of handles and renderers, since pyocr frees a renderer with TessBaseAPIDelete().
struct Deletable {
  Deletable() = default;
  Deletable(const Deletable&) = delete;
  Deletable& operator=(const Deletable&) = delete;
  virtual ~Deletable() = default;
};

// Tesseract's interface has no place for the cause of a failure, and so prints it. Without
// `settings`, it goes to standard error.
inline void report(const std::exception& error, const cli::Settings* settings) noexcept {
  try {
    const auto* const ours = dynamic_cast<const Error*>(&error);
    if (ours != nullptr && ours->status() == RECTO_ERR_CANCELLED) return;
    std::string line =
        ours != nullptr ? message_of(*ours, &cli::LimitName::variable) : error.what();
    if (dynamic_cast<const cli::UsageError*>(&error) == nullptr) line.insert(0, "Error, ");
    settings != nullptr ? settings->log(line) : cli::write_line(STDERR_FILENO, line);
  } catch (const std::bad_alloc&) {
    cli::write_all(STDERR_FILENO, "Error, out of memory\n");
  }
}

// What `action` returns or, if it throws, 0 or null.
template <typename Action>
auto guarded(const cli::Settings* settings, const Action& action) noexcept -> decltype(action()) {
  try {
    return action();
  } catch (const std::exception& error) {
    report(error, settings);
    return decltype(action())();
  }
}

template <typename Action>
auto guarded(const Action& action) noexcept {
  return guarded(static_cast<const cli::Settings*>(nullptr), action);
}

inline std::string or_empty(const char* text) { return text != nullptr ? text : ""; }

template <typename Target, typename Value>
void store(Target* target, Value value) {
  if (target != nullptr) *target = Target(value);
}

// With a zero after the items. It is from calloc(), since some bindings use free() in place of the
// TessDelete functions.
template <typename Item, typename Items>
Item* c_array(const Items& items) {
  auto* const array = static_cast<Item*>(std::calloc(items.size() + 1, sizeof(Item)));
  if (array == nullptr) throw std::bad_alloc();
  std::copy(items.begin(), items.end(), array);
  return array;
}

inline char* c_text(std::string_view text) { return c_array<char>(text); }

inline char** c_texts(const std::vector<std::string>& texts) {
  std::unique_ptr<char*, void (*)(char**)> array(c_array<char*>(std::vector<char*>(texts.size())),
                                                 TessDeleteTextArray);
  std::ranges::transform(texts, array.get(), c_text);
  return array.release();
}

}  // namespace recto::libtesseract
