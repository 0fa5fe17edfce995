// Between the names of models, such as "deu", and the tags of BCP 47, such as "de".
#pragma once

#include <string_view>

namespace recto {

// For "de", "DE", "de-AT" or "de_DE.UTF-8". Anything that is no such code comes back as it is.
std::string_view language_of_code(std::string_view code);

// Empty if the language has none.
std::string_view code_of_language(std::string_view language);

}  // namespace recto
