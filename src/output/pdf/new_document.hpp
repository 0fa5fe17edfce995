// A PDF that is written front to back, from images, text alone, or whole PDFs that are joined.
#pragma once

#include <map>
#include <string>

#include "output/pdf/font.hpp"
#include "output/pdf/syntax.hpp"
#include "output/writer.hpp"
#include "pdf/write/editor.hpp"

namespace recto::pdf {

class NewDocument {
 public:
  explicit NewDocument(const WriterOptions& options);
  NewDocument(const NewDocument&) = delete;
  NewDocument& operator=(const NewDocument&) = delete;

  void add_image_page(const Page& page, const PageSource& source);
  // `boxes` is from Editor::page_boxes(), or empty if the page is not of a PDF.
  void add_text_page(const Page& page, const std::string& boxes);
  void end();

  // For joining a PDF, and for taking the bytes.
  ObjectWriter& objects() { return objects_; }
  JoinedParts& parts() { return parts_; }

 private:
  void add_page(const Page& page, const std::string& boxes, const std::string& content,
                const std::string& more_resources);
  int add_picture(const Page& page, const PageSource& source);
  std::string add_bookmarks();
  std::string joined_entries();

  const WriterOptions& options_;
  ObjectWriter objects_;
  Fonts fonts_;
  JoinedParts parts_;
  int64_t right_to_left_lead_ = 0;  // How many more lines run from right to left than do not.
  std::map<std::string, int> pages_by_language_;
};

}  // namespace recto::pdf
