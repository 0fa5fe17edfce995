// Recto for C++20: the objects of recto.h, which documents them, with ownership and exceptions.
//
//     const recto::Engine engine(recto::EngineOptions().languages("eng"));
//     const recto::Page page = engine.read(recto::Image::open("scan.png"));
//     for (const recto::Node word : page.root().words()) std::cout << word.text() << '\n';
//
// Failures throw recto::Error. Engines, images and pages never change, so their copies share one
// object. Nodes and string views are borrowed, and last as long as the object that they came from.
#ifndef RECTO_RECTO_HPP
#define RECTO_RECTO_HPP

#include <recto/recto.h>

#include <array>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <iterator>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace recto {
// Keeps these names apart from the library's own, which a static link brings into the program.
inline namespace v1 {

using Box = recto_box;
using Point = recto_point;

class Error : public std::runtime_error {
 public:
  struct Excess {
    recto_limit limit;
    int64_t need;
  };

  Error(recto_status status, const std::string& message)
      : runtime_error(message), status_(status) {}
  explicit Error(std::shared_ptr<const recto_error> error)
      : runtime_error(recto_error_message(error.get())),
        status_(recto_error_status(error.get())),
        error_(std::move(error)) {}

  [[nodiscard]] recto_status status() const noexcept { return status_; }
  [[nodiscard]] std::string_view file() const noexcept {
    const char* const name = recto_error_file(error_.get());
    return name != nullptr ? name : "";
  }
  [[nodiscard]] int page() const noexcept { return recto_error_page(error_.get()); }
  [[nodiscard]] int line() const noexcept { return recto_error_line(error_.get()); }
  [[nodiscard]] std::optional<Excess> excess() const noexcept {
    Excess found{};
    if (recto_error_limit(error_.get(), &found.limit, &found.need) == 0) return std::nullopt;
    return found;
  }
  [[nodiscard]] std::string describe(const std::string& limit_name) const {
    if (!error_) return what();
    std::string message(recto_error_describe(error_.get(), limit_name.c_str(), nullptr, 0), '\0');
    recto_error_describe(error_.get(), limit_name.c_str(), message.data(), message.size() + 1);
    return message;
  }

 private:
  recto_status status_;
  std::shared_ptr<const recto_error> error_;
};

namespace detail {

inline void check(recto_status status) {
  if (status != RECTO_OK) throw Error(status, recto_status_message(status));
}

// Calls a function whose last parameter is for the error.
template <typename Function, typename... Arguments>
void call(Function* function, Arguments... arguments) {
  recto_error* error = nullptr;
  if (function(arguments..., &error) != RECTO_OK) {
    throw Error(std::shared_ptr<recto_error>(error, recto_error_free));
  }
}

// Calls one whose last two are for a new object and the error.
template <typename Object, typename Function, typename... Arguments>
Object* make(Function* function, Arguments... arguments) {
  Object* object = nullptr;
  call(function, arguments..., &object);
  return object;
}

template <typename Object, void (*release)(Object*)>
class Unique {
 public:
  [[nodiscard]] Object* get() const noexcept { return object_.get(); }

 protected:
  explicit Unique(Object* object) : object_(object, release) {
    if (object == nullptr) check(RECTO_ERR_NO_MEMORY);
  }

 private:
  std::unique_ptr<Object, void (*)(Object*)> object_;
};

template <typename Object, void (*release)(Object*)>
class Shared {
 public:
  [[nodiscard]] const Object* get() const noexcept { return object_.get(); }

 protected:
  explicit Shared(Object* object) : object_(object, release) {}

 private:
  std::shared_ptr<const Object> object_;
};

inline std::string_view view(const char* text) noexcept { return text != nullptr ? text : ""; }

template <typename Make>
auto collect(size_t count, Make make) {
  std::vector<decltype(make(count))> items;
  items.reserve(count);
  for (size_t index = 0; index < count; ++index) items.push_back(make(index));
  return items;
}

template <typename Function, typename... Arguments>
std::vector<std::string> names(Function* function, Arguments... arguments) {
  const std::unique_ptr<recto_names, void (*)(recto_names*)> list(
      make<recto_names>(function, arguments...), recto_names_free);
  return collect(recto_names_count(list.get()),
                 [&](size_t index) { return std::string(recto_names_at(list.get(), index)); });
}

}  // namespace detail

inline std::string_view version() noexcept { return recto_version(); }
inline std::string_view isa_in_use() noexcept { return detail::view(recto_isa_in_use()); }
inline std::vector<std::string_view> isas() {
  return detail::collect(recto_isa_count(),
                         [](size_t index) { return detail::view(recto_isa_name(index)); });
}

inline std::vector<std::string> text_lines(std::string_view bytes, const std::string& name) {
  return detail::names(recto_text_lines, bytes.data(), bytes.size(), name.c_str());
}

class EngineOptions : public detail::Unique<recto_engine_options, recto_engine_options_free> {
 public:
  EngineOptions() : Unique(recto_engine_options_new()) {}

  EngineOptions& languages(const std::string& names) {
    return set(recto_engine_options_set_languages(get(), names.c_str()));
  }
  EngineOptions& model_folder(const std::string& folder) {
    return set(recto_engine_options_set_model_folder(get(), folder.c_str()));
  }
  EngineOptions& threads(int count) { return set(recto_engine_options_set_threads(get(), count)); }
  EngineOptions& device(const std::string& name) {
    return set(recto_engine_options_set_device(get(), name.c_str()));
  }
  EngineOptions& characters(recto_character_list list, const std::string& text) {
    return set(recto_engine_options_set_characters(get(), list, text.c_str()));
  }
  EngineOptions& add_hint(recto_hint_kind kind, const std::string& text) {
    return set(recto_engine_options_add_hint(get(), kind, text.c_str()));
  }
  EngineOptions& load_hints(recto_hint_kind kind, const std::string& path) {
    detail::call(recto_engine_options_load_hints, get(), kind, path.c_str());
    return *this;
  }
  EngineOptions& use_dictionary(recto_dictionary dictionary, bool use) {
    return set(recto_engine_options_use_dictionary(get(), dictionary, int(use)));
  }
  EngineOptions& limit(recto_limit which, int64_t value) {
    return set(recto_engine_options_set_limit(get(), which, value));
  }

 private:
  EngineOptions& set(recto_status status) {
    detail::check(status);
    return *this;
  }
};

inline std::vector<std::string> installed_languages(const EngineOptions& options = {}) {
  return detail::names(recto_installed_languages, options.get());
}

inline std::vector<std::string> survey_languages(const EngineOptions& options = {}) {
  return detail::names(recto_survey_languages, options.get());
}

inline std::vector<std::string> model_folders(const EngineOptions& options = {}) {
  return detail::names(recto_model_folders, options.get());
}

struct Device {
  std::string id;
  std::string kind;
  std::string name;
  std::string platform;
  std::string driver;
};

inline std::vector<Device> devices() {
  const std::unique_ptr<recto_devices, void (*)(recto_devices*)> list(
      detail::make<recto_devices>(recto_list_devices), recto_devices_free);
  return detail::collect(recto_devices_count(list.get()), [&](size_t index) {
    const auto text = [&](recto_device_field field) {
      return recto_devices_text(list.get(), index, field);
    };
    return Device{text(RECTO_DEVICE_ID), text(RECTO_DEVICE_KIND), text(RECTO_DEVICE_NAME),
                  text(RECTO_DEVICE_PLATFORM), text(RECTO_DEVICE_DRIVER)};
  });
}

class Profile : public detail::Shared<recto_profile, recto_profile_free> {
 public:
  struct Row {
    std::string device;
    std::string stage;
    recto_verdict verdict;
    std::string problem;
    double cpu_seconds;
    double device_seconds;
    double start_seconds;
  };

  // Measures the devices.
  explicit Profile(const EngineOptions& options = {})
      : Shared(detail::make<recto_profile>(recto_profile_new, options.get())) {}

  [[nodiscard]] std::string_view path() const noexcept {
    return detail::view(recto_profile_path(get()));
  }
  [[nodiscard]] std::vector<Row> rows() const {
    return detail::collect(recto_profile_count(get()), [&](size_t index) {
      return Row{recto_profile_device(get(), index),
                 recto_profile_stage(get(), index),
                 recto_profile_verdict(get(), index),
                 std::string(detail::view(recto_profile_problem(get(), index))),
                 recto_profile_seconds(get(), index, RECTO_TIME_ON_CPU),
                 recto_profile_seconds(get(), index, RECTO_TIME_ON_DEVICE),
                 recto_profile_seconds(get(), index, RECTO_TIME_TO_START)};
    });
  }
};

class Image : public detail::Shared<recto_image, recto_image_free> {
 public:
  static Image open(const std::string& path, const std::string& password = {}) {
    return Image(
        detail::make<recto_image>(recto_image_open_with_password, path.c_str(), password.c_str()));
  }
  static Image from_memory(const void* bytes, size_t size, const std::string& name = "image",
                           const std::string& password = {}) {
    return Image(detail::make<recto_image>(recto_image_from_memory_with_password, bytes, size,
                                           name.c_str(), password.c_str()));
  }
  static Image from_pixels(const void* top_row, int32_t width, int32_t height, ptrdiff_t stride,
                           recto_pixel_format format, int32_t resolution = 0) {
    return Image(detail::make<recto_image>(recto_image_from_pixels, top_row, width, height, stride,
                                           format, resolution));
  }

  [[nodiscard]] Image relabelled(const std::string& name, Point resolution, int orientation) const {
    return Image(detail::make<recto_image>(recto_image_relabel, get(), name.c_str(), &resolution,
                                           orientation));
  }

  [[nodiscard]] size_t page_count() const noexcept { return recto_image_page_count(get()); }

 private:
  explicit Image(recto_image* image) : Shared(image) {}
};

class Cancel : public detail::Unique<recto_cancel, recto_cancel_free> {
 public:
  Cancel() : Unique(recto_cancel_new()) {}
  void request() noexcept { recto_cancel_request(get()); }
};

class ReadOptions : public detail::Unique<recto_read_options, recto_read_options_free> {
 public:
  ReadOptions() : Unique(recto_read_options_new()) {}

  ReadOptions& layout(recto_layout mode) { return set(recto_read_options_set_layout(get(), mode)); }
  ReadOptions& effort(recto_effort level) {
    return set(recto_read_options_set_effort(get(), level));
  }
  ReadOptions& force_ocr(bool on = true) {
    return set(recto_read_options_set_force_ocr(get(), int(on)));
  }
  ReadOptions& region(const std::optional<Box>& box) {
    return set(recto_read_options_set_region(get(), box ? &*box : nullptr));
  }
  ReadOptions& add_region(const Box& box) {
    return set(recto_read_options_add_region(get(), &box));
  }
  ReadOptions& timeout(std::chrono::milliseconds limit) {
    return set(recto_read_options_set_timeout(get(), limit.count()));
  }
  ReadOptions& cancel(const Cancel& source) {
    return set(recto_read_options_set_cancel(get(), source.get()));
  }
  // Calls listener(page, percent), which must not throw. It is not copied, and must outlast the
  // reads and jobs.
  template <typename Listener>
  ReadOptions& progress(Listener& listener) {
    const auto relay = [](void* context, size_t page, int percent) noexcept {
      (*static_cast<Listener*>(context))(page, percent);
    };
    const void* const address = std::addressof(listener);
    return set(recto_read_options_set_progress(get(), relay, const_cast<void*>(address)));
  }

 private:
  ReadOptions& set(recto_status status) {
    detail::check(status);
    return *this;
  }
};

class Nodes;

class Node {
 public:
  explicit Node(const recto_node* node) noexcept : node_(node) {}
  [[nodiscard]] const recto_node* get() const noexcept { return node_; }
  bool operator==(const Node&) const = default;

  [[nodiscard]] recto_level level() const noexcept { return recto_node_level(node_); }
  [[nodiscard]] Nodes inside(recto_level deeper) const noexcept;
  [[nodiscard]] Nodes blocks() const noexcept;
  [[nodiscard]] Nodes paragraphs() const noexcept;
  [[nodiscard]] Nodes lines() const noexcept;
  [[nodiscard]] Nodes words() const noexcept;
  [[nodiscard]] Nodes characters() const noexcept;
  [[nodiscard]] Nodes cells() const noexcept;
  [[nodiscard]] std::optional<Node> ancestor(recto_level height) const noexcept {
    const recto_node* const found = recto_node_ancestor(node_, height);
    return found != nullptr ? std::optional(Node(found)) : std::nullopt;
  }

  [[nodiscard]] std::string_view text() const noexcept {
    return detail::view(recto_node_text(node_));
  }
  [[nodiscard]] std::string_view language() const noexcept {
    return detail::view(recto_node_language(node_));
  }
  [[nodiscard]] bool from_pdf() const noexcept { return recto_node_from_pdf(node_) != 0; }
  [[nodiscard]] double confidence() const noexcept { return recto_node_confidence(node_); }
  [[nodiscard]] bool space_before() const noexcept { return recto_node_space_before(node_) != 0; }
  [[nodiscard]] recto_direction direction() const noexcept { return recto_node_direction(node_); }
  [[nodiscard]] recto_role role() const noexcept { return recto_node_role(node_); }
  [[nodiscard]] int depth() const noexcept { return recto_node_depth(node_); }
  [[nodiscard]] std::string_view marker() const noexcept { return recto_node_marker(node_); }
  [[nodiscard]] bool is_continued() const noexcept { return recto_node_is_continued(node_) != 0; }
  [[nodiscard]] std::string_view flowed_text() const noexcept {
    return detail::view(recto_node_flowed_text(node_));
  }
  [[nodiscard]] uint32_t style() const noexcept { return recto_node_style(node_); }
  [[nodiscard]] recto_block_kind block_kind() const noexcept {
    return recto_node_block_kind(node_);
  }

  [[nodiscard]] Box box() const noexcept { return fetch<1>(recto_node_box)[0]; }
  [[nodiscard]] Box grid() const noexcept { return fetch<1>(recto_node_grid)[0]; }
  [[nodiscard]] int32_t header_rows() const noexcept { return recto_node_header_rows(node_); }
  [[nodiscard]] std::array<Point, 4> quad() const noexcept { return fetch<4>(recto_node_quad); }
  [[nodiscard]] std::array<Point, 2> baseline() const noexcept {
    return fetch<2>(recto_node_baseline);
  }
  [[nodiscard]] int32_t x_height() const noexcept { return recto_node_x_height(node_); }
  [[nodiscard]] int32_t ascent() const noexcept { return recto_node_ascent(node_); }
  [[nodiscard]] int32_t descent() const noexcept { return recto_node_descent(node_); }

 private:
  template <size_t count, typename Item>
  std::array<Item, count> fetch(void (*function)(const recto_node*, Item*)) const noexcept {
    std::array<Item, count> items{};
    function(node_, items.data());
    return items;
  }

  const recto_node* node_;
};

// The nodes of one level inside another node: a sized forward range.
class Nodes {
 public:
  class Iterator {
   public:
    using iterator_concept = std::forward_iterator_tag;
    using iterator_category = std::input_iterator_tag;  // It yields values, not references.
    using value_type = Node;
    using difference_type = ptrdiff_t;
    using reference = Node;
    using pointer = void;

    Iterator() = default;
    Iterator(const recto_node* parent, recto_level level, size_t index) noexcept
        : parent_(parent), level_(level), index_(index) {}

    Node operator*() const noexcept { return Node(recto_node_at(parent_, level_, index_)); }
    Iterator& operator++() noexcept {
      ++index_;
      return *this;
    }
    Iterator operator++(int) noexcept { return {parent_, level_, index_++}; }
    bool operator==(const Iterator&) const = default;

   private:
    const recto_node* parent_ = nullptr;
    recto_level level_ = RECTO_LEVEL_PAGE;
    size_t index_ = 0;
  };

  Nodes(Node parent, recto_level level) noexcept : parent_(parent.get()), level_(level) {}

  [[nodiscard]] size_t size() const noexcept { return recto_node_count(parent_, level_); }
  [[nodiscard]] bool empty() const noexcept { return size() == 0; }
  [[nodiscard]] Iterator begin() const noexcept { return {parent_, level_, 0}; }
  [[nodiscard]] Iterator end() const noexcept { return {parent_, level_, size()}; }
  Node operator[](size_t index) const noexcept { return *Iterator(parent_, level_, index); }

 private:
  const recto_node* parent_;
  recto_level level_;
};

inline Nodes Node::inside(recto_level deeper) const noexcept { return {*this, deeper}; }
inline Nodes Node::blocks() const noexcept { return inside(RECTO_LEVEL_BLOCK); }
inline Nodes Node::paragraphs() const noexcept { return inside(RECTO_LEVEL_PARAGRAPH); }
inline Nodes Node::lines() const noexcept { return inside(RECTO_LEVEL_LINE); }
inline Nodes Node::words() const noexcept { return inside(RECTO_LEVEL_WORD); }
inline Nodes Node::characters() const noexcept { return inside(RECTO_LEVEL_CHARACTER); }
inline Nodes Node::cells() const noexcept { return inside(RECTO_LEVEL_CELL); }

struct RejectedLine {
  std::string_view text;
  double confidence;
  std::array<Point, 4> quad;
};

struct Warning {
  recto_warning_kind kind;
  std::string_view message;
  Box box;
};

struct StageTime {
  std::string_view stage;
  double seconds;
};

struct Picture {
  Node block;
  std::string png;
};

class Page : public detail::Shared<recto_page, recto_page_free> {
 public:
  // Takes ownership.
  explicit Page(recto_page* page) : Shared(page) {}

  // A temporary page would be gone before its nodes are used.
  [[nodiscard]] Node root() const& noexcept { return Node(recto_page_root(get())); }
  [[nodiscard]] Node root() const&& = delete;
  [[nodiscard]] std::string text() const { return std::string(root().text()); }

  [[nodiscard]] Point resolution() const noexcept {
    Point resolution{};
    recto_page_resolution(get(), &resolution);
    return resolution;
  }
  [[nodiscard]] bool is_mirrored() const noexcept { return recto_page_is_mirrored(get()) != 0; }
  [[nodiscard]] int rotation() const noexcept { return recto_page_rotation(get()); }
  [[nodiscard]] double skew() const noexcept { return recto_page_skew(get()); }
  [[nodiscard]] std::string_view language() const noexcept {
    return detail::view(recto_page_language(get()));
  }
  [[nodiscard]] std::array<double, 6> upright_transform() const noexcept {
    std::array<double, 6> matrix{};
    recto_page_upright_transform(get(), matrix.data());
    return matrix;
  }

  // `image` is the one that the page was read from.
  [[nodiscard]] std::vector<Picture> pictures(const Image& image) const& {
    std::vector<Picture> found;
    const auto keep = [](void* list, const recto_node* block, const void* png, size_t size) {
      try {
        static_cast<std::vector<Picture>*>(list)->push_back(
            {Node(block), {static_cast<const char*>(png), size}});
        return 0;
      } catch (const std::bad_alloc&) {
        return 1;
      }
    };
    detail::call(recto_page_pictures, get(), image.get(), +keep, &found);
    return found;
  }
  [[nodiscard]] bool continues_table(const Page& before) const noexcept {
    return recto_page_continues_table(get(), before.get(), nullptr, nullptr) != 0;
  }

  [[nodiscard]] std::vector<Warning> warnings() const {
    return detail::collect(recto_page_warning_count(get()), [&](size_t index) {
      Box box{};
      recto_page_warning_box(get(), index, &box);
      return Warning{recto_page_warning_kind(get(), index),
                     recto_page_warning_message(get(), index), box};
    });
  }
  [[nodiscard]] std::vector<RejectedLine> rejected_lines() const {
    return detail::collect(recto_page_rejected_count(get()), [&](size_t index) {
      RejectedLine line{
          recto_page_rejected_text(get(), index), recto_page_rejected_confidence(get(), index), {}};
      recto_page_rejected_quad(get(), index, line.quad.data());
      return line;
    });
  }
  [[nodiscard]] std::vector<StageTime> stage_times() const {
    return detail::collect(recto_page_stage_count(get()), [&](size_t index) {
      return StageTime{recto_page_stage_name(get(), index), recto_page_stage_seconds(get(), index)};
    });
  }
};

class Survey : public detail::Shared<recto_survey, recto_survey_free> {
 public:
  // Takes ownership.
  explicit Survey(recto_survey* survey) : Shared(survey) {}

  [[nodiscard]] size_t line_count() const noexcept { return recto_survey_line_count(get()); }
  [[nodiscard]] double skew() const noexcept { return recto_survey_skew(get()); }
  [[nodiscard]] int rotation() const noexcept { return recto_survey_rotation(get()); }
  [[nodiscard]] std::string_view language() const noexcept {
    return detail::view(recto_survey_language(get()));
  }
  [[nodiscard]] std::string_view script() const noexcept {
    return detail::view(recto_survey_script(get()));
  }
  [[nodiscard]] double rotation_confidence() const noexcept {
    return recto_survey_rotation_confidence(get());
  }
  [[nodiscard]] double script_confidence() const noexcept {
    return recto_survey_script_confidence(get());
  }
};

class Engine : public detail::Shared<recto_engine, recto_engine_free> {
 public:
  explicit Engine(const EngineOptions& options = {})
      : Shared(detail::make<recto_engine>(recto_engine_new, options.get())) {}

  [[nodiscard]] int threads() const noexcept { return recto_engine_threads(get()); }
  [[nodiscard]] int64_t limit(recto_limit which) const noexcept {
    return recto_engine_limit(get(), which);
  }
  [[nodiscard]] std::vector<std::string> warnings() const {
    return detail::collect(recto_engine_warning_count(get()), [&](size_t index) {
      return std::string(recto_engine_warning(get(), index));
    });
  }
  [[nodiscard]] std::string_view device_warning() const noexcept {
    return detail::view(recto_engine_device_warning(get()));
  }
  [[nodiscard]] std::vector<std::string> languages() const {
    return detail::collect(recto_engine_language_count(get()), [&](size_t index) {
      return std::string(recto_engine_language(get(), index));
    });
  }

  [[nodiscard]] Page read(const Image& image, size_t index = 0,
                          const ReadOptions& options = {}) const {
    return Page(detail::make<recto_page>(recto_read, get(), image.get(), index, options.get()));
  }
  [[nodiscard]] Survey survey(const Image& image, size_t index = 0,
                              recto_survey_depth depth = RECTO_SURVEY_ORIENTATION,
                              const ReadOptions& options = {}) const {
    return Survey(detail::make<recto_survey>(recto_survey_page, get(), image.get(), index, depth,
                                             options.get()));
  }
};

class Job : public detail::Unique<recto_job, recto_job_free> {
 public:
  explicit Job(const Engine& engine, const ReadOptions& options = {})
      : Unique(detail::make<recto_job>(recto_job_new, engine.get(), options.get())) {}

  [[nodiscard]] size_t room() const noexcept { return recto_job_room(get()); }
  [[nodiscard]] size_t pending() const noexcept { return recto_job_pending(get()); }
  void add(const Image& image, size_t index = 0) {
    detail::call(recto_job_add, get(), image.get(), index);
  }
  Page take() { return Page(detail::make<recto_page>(recto_job_take, get())); }
};

struct Format {
  std::string_view name;
  std::string_view extension;
  std::string_view description;
  bool single_page = false;
};

inline std::vector<Format> formats() {
  return detail::collect(recto_format_count(), [](size_t index) {
    return Format{recto_format_name(index), recto_format_extension(index),
                  recto_format_description(index), recto_format_is_single_page(index) != 0};
  });
}

class WriterOptions : public detail::Unique<recto_writer_options, recto_writer_options_free> {
 public:
  WriterOptions() : Unique(recto_writer_options_new()) {}

  WriterOptions& title(const std::string& text) {
    return set(recto_writer_options_set_title(get(), text.c_str()));
  }
  WriterOptions& comment(const std::string& text) {
    return set(recto_writer_options_set_comment(get(), text.c_str()));
  }
  WriterOptions& page_separator(const std::string& text) {
    return set(recto_writer_options_set_page_separator(get(), text.c_str()));
  }
  WriterOptions& resolution(int32_t pixels_per_inch) {
    return set(recto_writer_options_set_resolution(get(), pixels_per_inch));
  }
  WriterOptions& detail(recto_level level) {
    return set(recto_writer_options_set_detail(get(), level));
  }
  WriterOptions& flag(recto_writer_flag which, bool on = true) {
    return set(recto_writer_options_set_flag(get(), which, int(on)));
  }

 private:
  WriterOptions& set(recto_status status) {
    detail::check(status);
    return *this;
  }
};

class Writer : public detail::Unique<recto_writer, recto_writer_free> {
 public:
  explicit Writer(const std::string& format, const WriterOptions& options = {})
      : Unique(detail::make<recto_writer>(recto_writer_new, format.c_str(), options.get())) {}

  // In place of take(). What `write` throws comes out of add() or finish().
  void write_to(std::function<void(std::string_view)> write) {
    output_ = std::make_unique<Output>(Output{std::move(write), nullptr});
    detail::check(recto_writer_set_output(get(), Output::receive, output_.get()));
  }

  void link_picture(Node block, const std::string& url) {
    detail::check(recto_writer_link_picture(get(), block.get(), url.c_str()));
  }
  void add(const Page& page) { call(recto_writer_add, page.get(), nullptr); }
  void add(const Page& page, const Image& image) {
    call(recto_writer_add, page.get(), image.get());
  }
  void skip(size_t pages) { detail::check(recto_writer_skip(get(), pages)); }
  void finish() { call(recto_writer_finish); }

  [[nodiscard]] std::vector<std::string_view> warnings() const {
    return detail::collect(recto_writer_warning_count(get()), [&](size_t index) {
      return detail::view(recto_writer_warning(get(), index));
    });
  }

  // Lasts until the next call with this writer.
  [[nodiscard]] std::string_view take() noexcept {
    size_t size = 0;
    const char* const bytes = recto_writer_take(get(), &size);
    return {bytes, size};
  }

 private:
  struct Output {
    static int receive(void* context, const char* bytes, size_t size) noexcept {
      Output& output = *static_cast<Output*>(context);
      try {
        output.write({bytes, size});
        return 0;
      } catch (...) {
        output.failure = std::current_exception();
        return 1;
      }
    }

    std::function<void(std::string_view)> write;
    std::exception_ptr failure;
  };

  template <typename Function, typename... Arguments>
  void call(Function* function, Arguments... arguments) {
    try {
      detail::call(function, get(), arguments...);
    } catch (const Error&) {
      if (output_ && output_->failure) std::rethrow_exception(output_->failure);
      throw;
    }
  }

  std::unique_ptr<Output> output_;
};

}  // namespace v1
}  // namespace recto

#endif
