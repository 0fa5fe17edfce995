// What every entry point of the C interface does: check its arguments and catch everything.
#pragma once

#include <recto/recto.h>

#include <cstddef>
#include <iterator>
#include <new>

#include "base/error.hpp"
#include "base/geometry.hpp"

namespace recto::api {

// Turns the exception that is being handled into a status and, if `error` is not null, an error.
recto_status report_exception(recto_error** error) noexcept;

template <typename Body>
recto_status guarded(recto_error** error, Body&& body) noexcept {
  if (error != nullptr) *error = nullptr;
  try {
    body();
    return RECTO_OK;
  } catch (...) {
    return report_exception(error);
  }
}

template <typename Object>
Object& required(Object* object) {
  if (object == nullptr) throw Error(Status::argument, "a required argument is NULL");
  return *object;
}

inline const char* required_text(const char* text) { return &required(text); }

inline void require(bool condition, const char* complaint = "an argument is out of range") {
  if (!condition) throw Error(Status::argument, complaint);
}

// `make` returns an object from `new`, for the caller to own through `result`.
template <typename Object, typename Make>
recto_status create(Object** result, recto_error** error, Make&& make) noexcept {
  return guarded(error, [&] {
    required(result) = nullptr;
    *result = make();
  });
}

// For objects whose only way to fail is for want of memory.
template <typename Object>
Object* new_or_null() noexcept {
  Object* object = nullptr;
  create(&object, nullptr, [] { return new Object(); });
  return object;
}

template <typename Options, typename Change>
recto_status set(Options* options, Change&& change) noexcept {
  return guarded(nullptr, [&] { change(required(options)); });
}

// Null if `index` is out of range.
template <typename Items>
auto* item_at(const Items& items, size_t index) {
  return index < std::size(items) ? std::data(items) + index : nullptr;
}

// The entry of `table` for a constant of the C interface, whose values are its indices.
template <typename Value, size_t size>
Value choose(int constant, const Value (&table)[size]) {
  require(constant >= 0 && size_t(constant) < size);
  return table[constant];
}

inline const char* unless_empty(const std::string& text) {
  return text.empty() ? nullptr : text.c_str();
}

inline void store(recto_point* out, Point point) {
  if (out != nullptr) *out = {point.x, point.y};
}

inline void store(recto_box* out, const Box& box) {
  if (out != nullptr) *out = {box.left, box.top, box.right, box.bottom};
}

}  // namespace recto::api
