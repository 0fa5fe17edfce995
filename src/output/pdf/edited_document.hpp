// A PDF that was read, and whose pages gain a text layer.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "image/image.hpp"
#include "output/pdf/font.hpp"
#include "output/pdf/new_document.hpp"
#include "pdf/write/editor.hpp"

namespace recto::pdf {

// Its errors name the PDF.
class EditedDocument {
 public:
  // `image` is a PDF.
  EditedDocument(Image image, const WriterOptions& options);
  EditedDocument(const EditedDocument&) = delete;
  EditedDocument& operator=(const EditedDocument&) = delete;

  [[nodiscard]] bool is(const Image& image) const;
  [[nodiscard]] std::string page_boxes(int index) const;

  void add_text(const Page& page, const PageSource& source);
  // Throws if joining would break a promise that the file or the options make.
  void check_joinable();

  // Each is the last call.
  void save(const std::function<void(std::string_view)>& write);
  // Calls `written` after each object. Returns a warning of what was left behind, or nothing.
  std::string join(NewDocument& document, const std::function<void()>& written);

 private:
  void check(Failure failure) const;
  [[noreturn]] void refuse(std::string cause, std::string remedy) const;
  const Guarantees& guarantees();
  void check_unsigned();

  Image image_;
  const WriterOptions& options_;
  std::unique_ptr<Editor> editor_;
  std::optional<Guarantees> guarantees_;
  Fonts fonts_;
};

}  // namespace recto::pdf
