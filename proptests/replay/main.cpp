#include "replay/replay.hpp"

#include <CLI/CLI.hpp>

#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <string>
#include <vector>

namespace {

namespace harness = graze::harness;

constexpr int case_failed = 1;
constexpr int cannot_run = 2;

int replay_file(const std::string& path, const harness::scalar& in) {
  std::ifstream file;
  if (path != "-") {
    if (!std::filesystem::exists(path)) throw harness::input_error{path + ": no such file"};
    if (std::filesystem::is_directory(path)) throw harness::input_error{path + ": is a folder"};
    file.open(path, std::ios::binary);
    if (!file) throw harness::input_error{path + ": cannot be opened"};
  }
  std::istream& cases = path == "-" ? std::cin : file;
  const auto totals = harness::replay(cases, in, std::cout, std::cerr);
  if (cases.bad()) throw harness::input_error{path + ": cannot be read to its end"};
  if (!std::cout.flush()) throw harness::input_error{"the answers cannot be written"};
  std::cerr << in.name << ": cases " << totals.cases << ", errors " << totals.errors
            << ", expectations checked " << totals.checked << ", missed " << totals.missed << '\n';
  return totals.passed() ? 0 : case_failed;
}

int run(int argc, char** argv) {
  std::vector<std::string> names;
  for (const auto& known : harness::scalars()) names.push_back(known.name);
  std::string name = names.front();
  std::string path;

  CLI::App app{"Answers cases, one JSON object a line, and checks their expectations."};
  app.add_option("--scalar", name, "The scalar to compute in")
      ->check(CLI::IsMember(names))
      ->capture_default_str();
  app.add_option("FILE", path, "The cases, or - for standard input")->required();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& problem) {
    return app.exit(problem) == 0 ? 0 : cannot_run;
  }
  return replay_file(path, harness::scalar_named(name));
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& problem) {
    std::cerr << "graze_replay: " << problem.what() << '\n';
    return cannot_run;
  }
}
