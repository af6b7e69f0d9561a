#include "replay/picture.hpp"
#include "replay/replay.hpp"

#include <CLI/CLI.hpp>

#include <cstddef>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <limits>
#include <string>
#include <vector>

namespace {

namespace harness = graze::harness;

constexpr int case_failed = 1;
constexpr int cannot_run = 2;

/// Draws the case on that line or, for line 0, the first. The answers go to standard error.
harness::replay_totals draw_one(std::istream& cases, const harness::scalar& in, std::size_t line) {
  std::string picture;
  const auto draw = [&](std::size_t at, const harness::request& asked,
                        const harness::value& answer) {
    if (!picture.empty() || (line != 0 && at != line)) return;
    picture = harness::svg_of(asked, answer, in);
    std::cerr << "line " << at << ": drawn\n";
  };
  const auto totals = harness::replay(cases, in, std::cerr, std::cerr, draw);
  if (picture.empty()) {
    throw harness::input_error{"there is no case to draw" +
                               (line == 0 ? "" : " on line " + std::to_string(line))};
  }
  std::cout << picture;
  return totals;
}

int replay_file(const std::string& path, const harness::scalar& in, bool svg, std::size_t line) {
  std::ifstream file;
  if (path != "-") {
    if (!std::filesystem::exists(path)) throw harness::input_error{path + ": no such file"};
    if (std::filesystem::is_directory(path)) throw harness::input_error{path + ": is a folder"};
    file.open(path, std::ios::binary);
    if (!file) throw harness::input_error{path + ": cannot be opened"};
  }
  std::istream& cases = path == "-" ? std::cin : file;
  const auto totals =
      svg ? draw_one(cases, in, line) : harness::replay(cases, in, std::cout, std::cerr);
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
  bool svg = false;
  int line = 0;

  CLI::App app{"Answers cases, one JSON object a line, and checks their expectations."};
  app.add_option("--scalar", name, "The scalar to compute in")
      ->check(CLI::IsMember(names))
      ->capture_default_str();
  auto* drawing = app.add_flag("--svg", svg, "Draws the first case on standard output");
  app.add_option("--line", line, "Draws the case on this line instead")
      ->check(CLI::Range(1, std::numeric_limits<int>::max()))
      ->needs(drawing);
  app.add_option("FILE", path, "The cases, or - for standard input")->required();
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& problem) {
    return app.exit(problem) == 0 ? 0 : cannot_run;
  }
  return replay_file(path, harness::scalar_named(name), svg, static_cast<std::size_t>(line));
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
