#include "pdf/qpdf/open.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <new>

namespace recto::pdf {
namespace {

// libqpdf reads a few bytes at a time, so most reads are served from the last block.
class BufferedSource final : public InputSource {
 public:
  explicit BufferedSource(FileView file) : file_(std::move(file)) {}

  [[nodiscard]] const std::string& getName() const override { return name_; }
  qpdf_offset_t tell() override { return position_; }
  void rewind() override { position_ = 0; }
  void unreadCh(char /*last*/) override { position_ -= int(position_ > 0); }

  void seek(qpdf_offset_t offset, int whence) override {
    const qpdf_offset_t origin = whence == SEEK_SET   ? 0
                                 : whence == SEEK_CUR ? position_
                                                      : qpdf_offset_t(file_.size);
    if (offset < -origin || offset > INT64_MAX / 2 - origin) {
      throw std::runtime_error("an offset is outside the file");
    }
    position_ = origin + offset;
  }

  size_t read(char* to, size_t count) override {
    last_offset = position_;
    size_t done = 0;
    if (count >= block_.size()) {
      done = file_.read(uint64_t(position_), {reinterpret_cast<uint8_t*>(to), count});
    } else {
      if (position_ < block_start_ || position_ + qpdf_offset_t(count) > block_end_) {
        block_start_ = position_;
        block_end_ = position_ + qpdf_offset_t(file_.read(uint64_t(position_), block_));
      }
      done = std::min(count, size_t(block_end_ - position_));
      std::copy_n(block_.begin() + (position_ - block_start_), done, to);
    }
    position_ += qpdf_offset_t(done);
    return done;
  }

  qpdf_offset_t findAndSkipNextEOL() override {
    std::optional<qpdf_offset_t> line_end;
    for (char c = 0; read(&c, 1) == 1;) {
      if (c == '\r' || c == '\n') {
        line_end = line_end.value_or(last_offset);
      } else if (line_end) {
        unreadCh(c);
        break;
      }
    }
    return line_end.value_or(position_);
  }

 private:
  FileView file_;
  std::string name_ = "PDF";
  qpdf_offset_t position_ = 0;
  std::array<uint8_t, 4096> block_{};
  qpdf_offset_t block_start_ = 0;
  qpdf_offset_t block_end_ = 0;
};

ErrorParts damaged(const std::string& detail) {
  return {Status::bad_image, "the PDF is damaged or cut short (" + detail + ")", "copy it again"};
}

}  // namespace

std::unique_ptr<QPDF> open_qpdf(const FileView& bytes, const std::string& password) {
  // Only the newest encryption takes its password in UTF-8.
  for (const std::string& encoded : QUtil::possible_repaired_encodings(password)) {
    auto file = std::make_unique<QPDF>();
    file->setSuppressWarnings(true);
    try {
      file->processInputSource(std::make_shared<BufferedSource>(bytes), encoded.c_str());
      return file;
    } catch (const QPDFExc& error) {
      if (error.getErrorCode() != qpdf_e_password) throw;
    }
  }
  throw Error(
      Status::password,
      password.empty() ? "the PDF is encrypted" : "the PDF is encrypted with another password",
      "give its password, as with recto's --password-file");
}

ErrorParts current_failure() {
  try {
    throw;
  } catch (const Error& error) {
    return error.parts();
  } catch (const std::bad_alloc&) {
    throw;  // The C++ runtime's own types match across libraries.
  } catch (const QPDFExc& error) {
    if (error.getErrorCode() != qpdf_e_unsupported) return damaged(error.getMessageDetail());
    return {Status::unsupported, "the PDF cannot be opened (" + error.getMessageDetail() + ")",
            "save a plain copy from a program that shows it"};
  } catch (const std::exception& error) {
    return damaged(error.what());
  }
}

}  // namespace recto::pdf

const recto::pdf::QpdfModule* recto_module_qpdf() {
  static const recto::pdf::QpdfModule table{recto::pdf::open_parser, recto::pdf::open_editor};
  return &table;
}
