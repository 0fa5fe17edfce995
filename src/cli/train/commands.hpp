// The subcommands of recto-train, and what they share.
#pragma once

#include <string>

namespace recto::cli {

// Each takes the words from its own name on, and returns the exit status or throws.
int eval(int argc, char** argv);
int fit(int argc, char** argv);
int inspect(int argc, char** argv);
int lines(int argc, char** argv);
int render(int argc, char** argv);

// Worded as the library words its errors.
std::string message_about(std::string file, std::string cause, std::string remedy);

}  // namespace recto::cli
