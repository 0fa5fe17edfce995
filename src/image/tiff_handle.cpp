#include "image/tiff_handle.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <new>

namespace recto {

void TiffHandle::open(const char* mode) {
  const auto on_read = [](thandle_t self, void* to, tmsize_t count) {
    auto& handle = *static_cast<TiffHandle*>(self);
    const size_t size =
        handle.file_.read(handle.position_, {static_cast<uint8_t*>(to), size_t(count)});
    handle.position_ += size;
    return tmsize_t(size);
  };
  const auto on_seek = [](thandle_t self, toff_t offset, int whence) {
    auto& handle = *static_cast<TiffHandle*>(self);
    if (whence != SEEK_SET) offset += whence == SEEK_CUR ? handle.position_ : handle.file_.size();
    return handle.position_ = offset;
  };
  const auto on_size = [](thandle_t self) { return static_cast<TiffHandle*>(self)->file_.size(); };
  const auto on_close = [](thandle_t) { return 0; };
  TIFFOpenOptions* const options = TIFFOpenOptionsAlloc();
  if (options == nullptr) throw std::bad_alloc();
  TIFFOpenOptionsSetErrorHandlerExtR(options, on_message, this);
  TIFFOpenOptionsSetWarningHandlerExtR(options, on_message, this);
  tiff_.reset(TIFFClientOpenExt("TIFF", mode, this, on_read, on_write, on_seek, on_close, on_size,
                                nullptr, nullptr, options));
  TIFFOpenOptionsFree(options);
  if (tiff_ == nullptr) throw_failure();
}

std::string TiffHandle::take_complaint() {
  std::string text = complaint_.data();
  complaint_[0] = '\0';
  for (char& c : text) c = uint8_t(c) < ' ' ? ' ' : c;
  return text;
}

void TiffHandle::throw_failure() {
  if (out_of_memory_) throw std::bad_alloc();
  const std::string complaint = take_complaint();
  throw damaged("TIFF", complaint.empty() ? "libtiff cannot decode it" : complaint);
}

tmsize_t TiffHandle::on_write(thandle_t self, void* from, tmsize_t count) {
  auto& handle = *static_cast<TiffHandle*>(self);
  if (handle.written_ == nullptr) return -1;
  std::vector<uint8_t>& file = *handle.written_;
  try {
    file.resize(std::max(file.size(), size_t(handle.position_ + count)));
  } catch (const std::exception&) {
    return -1;
  }
  std::copy_n(static_cast<const uint8_t*>(from), count, file.data() + handle.position_);
  handle.position_ += count;
  handle.file_ = FileBytes::borrow(file);
  return count;
}

// libtiff has no codes for its messages, only words.
bool TiffHandle::tells_of_damage(std::string_view message) {
  const auto says = [&](const char* words) {
    return message.find(words) != std::string_view::npos;
  };
  return says("Bad code") || says("Premature") || says("length mismatch") ||
         says("Uncompressed data") || says("premature end") || says("bad Huffman");
}

int TiffHandle::on_message(TIFF* /*tiff*/, void* self, const char* /*module*/, const char* format,
                           va_list arguments) {
  auto& handle = *static_cast<TiffHandle*>(self);
  Message message{};
  static_cast<void>(std::vsnprintf(message.data(), message.size(), format, arguments));
  // It also fails to allocate an empty list, as of a directory with no entries.
  if (std::strstr(message.data(), "(0 elements") != nullptr) return 1;
  for (const char* words :
       {"No space", "ut of memory", "Failed to allocate", "Not enough memory"}) {
    if (std::strstr(format, words) != nullptr) handle.out_of_memory_ = true;
  }
  if (!handle.has_met_damage() && (handle.complaint_[0] == '\0' || tells_of_damage(message.data())))
    handle.complaint_ = message;
  return 1;  // Handled: the process's own handlers are not called.
}

}  // namespace recto
