#include "support/models.hpp"

#include "model/search.hpp"
#include "support/check.hpp"

namespace recto::test {

std::string installed_model_path(const std::string& language) {
  try {
    return find_model("tesseract/" + language, model_folders(""));
  } catch (const Error&) {
    skip("the model " + language + " is not installed");
  }
}

Model installed_model(const std::string& language) {
  return load_model(installed_model_path(language), {});
}

}  // namespace recto::test
