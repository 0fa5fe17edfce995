#include "cli/common/document.hpp"

#include "cli/common/console.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {

std::string extension_of(const std::string& format) {
  std::string known;
  for (const Format& candidate : formats()) {
    if (candidate.name == format) return std::string(candidate.extension);
    known += (known.empty() ? "" : ", ") + std::string(candidate.name);
  }
  throw UsageError("there is no format " + in_quotes(format) + "; choose from " + known);
}

Document::Document(std::span<const Target> targets, const WriterOptions& options) {
  for (const Target& target : targets) outputs_.emplace_back(target, options);
}

void Document::add(const Page& page, const Image& image) {
  for (Output& output : outputs_) {
    output.writer.add(page, image);
    output.file.write(output.writer.take());
  }
  empty_ = false;
}

void Document::skip(size_t pages) {
  for (Output& output : outputs_) output.writer.skip(pages);
}

void Document::commit(Wait wait) {
  for (Output& output : outputs_) {
    output.writer.finish();
    output.file.write(output.writer.take());
    if (wait == Wait::for_disk) output.file.sync();
  }
  for (Output& output : outputs_) output.file.commit();
}

}  // namespace recto::cli
