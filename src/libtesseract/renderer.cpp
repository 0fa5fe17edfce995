// Renderers, which write pages to files, and the functions that read pages into them.
#include "cli/common/document.hpp"
#include "cli/tesseract/input.hpp"
#include "libtesseract/handle.hpp"

using namespace recto;
using namespace recto::libtesseract;

// The file appears when the first document ends. Later ones are appended to it, as in Tesseract.
struct TessRenderer : Deletable {
  TessRenderer(const std::string& base, std::string name, const std::string& dot_extension)
      : format(std::move(name)),
        extension(dot_extension.substr(1)),
        path(base == "-" || base == "stdout" ? "-" : base + dot_extension) {}

  // Clients of plain text often do not end the document.
  ~TessRenderer() override {
    guarded([&] { end(); });
  }

  void begin(const std::string& new_title) {
    end();
    if (!file) file.emplace(path);
    title = new_title;
    last_page = -1;
  }

  // The writer waits for the first page, since its options are the variables of a handle.
  void add(TessBaseAPI& api, const Result& result) {
    if (!writer) {
      api.settings.check_output(path, {api.input_name.value_or("")}, "set recto_force to 1");
      if (!file) file.emplace(path);
      WriterOptions options = api.settings.writer_options();
      if (!title.empty()) options.title(title);
      if (font_sizes) options.flag(RECTO_WRITE_FONT_SIZES);
      writer.emplace(format == "txt" ? api.settings.variant_of(format) : format, options);
      writer->write_to([this](std::string_view bytes) { file->write(bytes); });
      writer->skip(size_t(last_page) + 1);
    }
    writer->add(result.page, result.image);
    ++last_page;
  }

  void skip() {
    if (writer) writer->skip(1);
    ++last_page;
  }

  void end() {
    std::optional<Writer> ending = std::exchange(writer, std::nullopt);
    if (!ending) return;
    ending->finish();
    for (const std::string_view warning : ending->warnings()) {
      cli::write_line(STDERR_FILENO, "Warning: " + path + ": " + std::string(warning));
    }
    file->commit();
  }

  const std::string format;
  const std::string extension;
  const std::string path;
  bool font_sizes = false;
  std::string title;
  int last_page = -1;
  std::optional<cli::OutputFile> file;
  std::optional<Writer> writer;
  std::unique_ptr<TessRenderer> next;
};

namespace {

// `like` is the format whose extension it has.
TessRenderer* new_renderer(const char* base, const char* format, const char* like = nullptr) {
  return guarded([&] {
    return new TessRenderer(or_empty(base), format,
                            cli::extension_of(like != nullptr ? like : format));
  });
}

// One that fails does not stop the others. Returns whether none did.
template <typename Action>
bool for_chain(TessRenderer* first, const cli::Settings* settings, const Action& action) {
  bool all_succeeded = true;
  for (TessRenderer* renderer = first; renderer != nullptr; renderer = renderer->next.get()) {
    all_succeeded &= guarded(settings, [&] {
      action(*renderer);
      return true;
    });
  }
  return all_succeeded;
}

}  // namespace

TessRenderer* TessTextRendererCreate(const char* base) { return new_renderer(base, "txt"); }

TessRenderer* TessHOcrRendererCreate(const char* base) { return new_renderer(base, "hocr"); }

TessRenderer* TessHOcrRendererCreate2(const char* base, int font_sizes) {
  TessRenderer* const renderer = new_renderer(base, "hocr");
  if (renderer != nullptr) renderer->font_sizes = font_sizes != 0;
  return renderer;
}

TessRenderer* TessAltoRendererCreate(const char* base) { return new_renderer(base, "alto"); }

TessRenderer* TessPAGERendererCreate(const char* base) { return new_renderer(base, "page"); }

TessRenderer* TessTsvRendererCreate(const char* base) { return new_renderer(base, "tsv"); }

TessRenderer* TessPDFRendererCreate(const char* base, const char* /*folder*/, int text_only) {
  return new_renderer(base, text_only != 0 ? "pdf-text" : "pdf", "pdf");
}

TessRenderer* TessUnlvRendererCreate(const char* base) { return new_renderer(base, "unlv"); }

TessRenderer* TessBoxTextRendererCreate(const char* base) { return new_renderer(base, "box"); }

TessRenderer* TessLSTMBoxRendererCreate(const char* base) { return new_renderer(base, "lstmbox"); }

TessRenderer* TessWordStrBoxRendererCreate(const char* base) {
  return new_renderer(base, "wordstrbox");
}

void TessDeleteResultRenderer(TessRenderer* renderer) { delete renderer; }

void TessResultRendererInsert(TessRenderer* renderer, TessRenderer* next) {
  if (next == nullptr) return;
  TessRenderer* last = next;
  while (last->next) last = last->next.get();
  last->next = std::exchange(renderer->next, std::unique_ptr<TessRenderer>(next));
}

TessRenderer* TessResultRendererNext(TessRenderer* renderer) { return renderer->next.get(); }

int TessResultRendererBeginDocument(TessRenderer* renderer, const char* title) {
  return for_chain(renderer, nullptr, [&](TessRenderer& each) { each.begin(or_empty(title)); });
}

int TessResultRendererAddImage(TessRenderer* renderer, TessBaseAPI* api) {
  return guarded(api, [&] {
    const Result& result = *api->result();
    return for_chain(renderer, &api->settings, [&](TessRenderer& each) { each.add(*api, result); });
  });
}

int TessResultRendererEndDocument(TessRenderer* renderer) {
  return for_chain(renderer, nullptr, [](TessRenderer& each) { each.end(); });
}

const char* TessResultRendererExtention(TessRenderer* renderer) {
  return renderer->extension.c_str();
}

const char* TessResultRendererTitle(TessRenderer* renderer) { return renderer->title.c_str(); }

int TessResultRendererImageNum(TessRenderer* renderer) { return renderer->last_page; }

// As recto-tesseract does, it goes on after a page that fails.
int TessBaseAPIProcessPages(TessBaseAPI* api, const char* path, const char* /*retry_config*/,
                            int milliseconds, TessRenderer* renderer) {
  return guarded(api, [&] {
    const std::string name = or_empty(path);
    TessBaseAPIClear(api);
    api->input_name = name;
    const Engine engine = api->models().engine();
    const std::string title = api->settings.variables().text("document_title");
    if (TessResultRendererBeginDocument(renderer, title.c_str()) == 0) return false;

    std::vector<cli::Target> outputs;
    for_chain(renderer, nullptr, [&](TessRenderer& each) { outputs.push_back({"", each.path}); });
    cli::Input input(api->settings, name, outputs);
    cli::PageReader reader(input.pages(), engine, api->read_options(milliseconds));
    bool is_whole = true;
    input.for_each(reader, [&](const cli::InputPage& page) {
      if (page.error) {
        report(*page.error, &api->settings);
        for_chain(renderer, nullptr, [](TessRenderer& each) { each.skip(); });
        is_whole = false;
        return;
      }
      api->settings.log_warnings(*page.result, page.name());
      api->input_name = page.file;
      api->current = Subject{ClientImage(*page.image), page.index, page.result->resolution()};
      api->current->result = std::make_shared<Result>(*page.image, *page.result, std::nullopt);
      is_whole &= TessResultRendererAddImage(renderer, api) != 0;
    });
    return TessResultRendererEndDocument(renderer) != 0 && is_whole;
  });
}

int TessBaseAPIProcessPage(TessBaseAPI* api, PIX* pix, int /*index*/, const char* name,
                           const char* /*retry_config*/, int milliseconds, TessRenderer* renderer) {
  TessBaseAPISetInputName(api, name);
  TessBaseAPISetImage2(api, pix);
  return guarded(api, [&] {
    api->read(api->read_options(milliseconds));
    return TessResultRendererAddImage(renderer, api);
  });
}
