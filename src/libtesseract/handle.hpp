// What a TessBaseAPI holds: settings, models, an image, and the result of reading it.
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "libtesseract/boundary.hpp"
#include "libtesseract/client_image.hpp"
#include "libtesseract/models.hpp"
#include "libtesseract/result.hpp"

namespace recto::libtesseract {

// What is forgotten when the next image is set.
struct Subject {
  ClientImage source;
  size_t index = 0;  // Of the page, in a file of several.
  Point resolution{};
  std::optional<Box> region{};
  std::shared_ptr<Result> result{};  // Shared with its iterators.
  bool is_outdated = false;          // A setting has changed since the result was made.
};

class Handle : public Deletable {
 public:
  // Forgets the variables, unless these models are loaded already. Loads nothing yet.
  void choose(ModelChoice choice);
  void end();
  // False if there is no such variable.
  bool set_variable(const std::string& name, const std::string& value);
  void apply_config(const std::string& name);

  // Each throws if the client has not given it.
  Models& models();
  Subject& subject();

  [[nodiscard]] ReadOptions read_options(int milliseconds = 0) const;
  void read(ReadOptions options);
  // Reads the page, unless that was done with the present settings.
  const std::shared_ptr<Result>& result();

  cli::Settings settings{""};
  std::optional<Models> chosen;
  std::optional<Subject> current;
  std::optional<std::string> input_name;
  PixPtr input_image;  // From TessBaseAPISetInputImage().
  // Results that the client borrows.
  std::string data_path;
  std::string script;
};

}  // namespace recto::libtesseract

struct TessBaseAPI : recto::libtesseract::Handle {};

namespace recto::libtesseract {

template <typename Action>
auto guarded(TessBaseAPI* api, const Action& action) noexcept -> decltype(action()) {
  return api != nullptr ? guarded(&api->settings, action) : decltype(action())();
}

}  // namespace recto::libtesseract
