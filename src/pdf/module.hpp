// The table of the module that holds all code that calls libqpdf: see base/module.hpp.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "base/file.hpp"
#include "base/module.hpp"

namespace recto::pdf {

// What a function of the module returns in place of throwing.
using Failure = std::optional<ErrorParts>;

inline void throw_if(Failure failure) {
  if (failure) throw Error(*std::move(failure));
}

// An InputFile as the module can use it: see InputFile::read().
struct FileView {
  uint64_t size = 0;
  std::function<size_t(uint64_t offset, std::span<uint8_t> to)> read;
};

// The view keeps the file open.
FileView view_of(const InputFile& file);

class Editor;
class Parser;

template <typename Opened>
using Open = Failure(const FileView& file, const std::string& password,
                     std::unique_ptr<Opened>& opened);

struct QpdfModule {
  Open<Parser>* open_parser;
  Open<Editor>* open_editor;
};

// Only the module can refer to these.
Open<Parser> open_parser;
Open<Editor> open_editor;

// Loads the module on the first call.
const QpdfModule& qpdf_module();

}  // namespace recto::pdf

RECTO_MODULE_ENTRY const recto::pdf::QpdfModule* recto_module_qpdf();
