#include "data/text.hpp"
#include "prove/work.hpp"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <exception>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <limits>
#include <sstream>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

namespace {

namespace harness = graze::harness;
using harness::input_error;

constexpr int disagreed = 1;
constexpr int cannot_run = 2;
constexpr std::uint64_t any_count = std::numeric_limits<std::uint64_t>::max();

/// CLI11 would read "-1" as a huge number, and "010" as eight.
std::uint64_t whole_number(const std::string& what, std::string_view text, std::uint64_t least,
                           std::uint64_t most) {
  std::uint64_t out = 0;
  const char* end = text.data() + text.size();
  const auto [stop, code] = std::from_chars(text.data(), end, out);
  if (code != std::errc{} || stop != end || out < least || out > most) {
    throw input_error{what + " must be a whole number from " + std::to_string(least) + " to " +
                      std::to_string(most) + ", not " + harness::in_quotes(text)};
  }
  return out;
}

void read_shard(const std::string& text, harness::settings& asked, harness::schedule& how) {
  const std::size_t slash = text.find('/');
  if (slash == std::string::npos) {
    throw input_error{"--shard takes i/n, such as 2/8, not " + harness::in_quotes(text)};
  }
  asked.shards = whole_number("the n of --shard i/n", text.substr(slash + 1), 1, any_count);
  how.shard = whole_number("the i of --shard i/n", text.substr(0, slash), 1, asked.shards);
}

harness::proof merge_files(const std::vector<std::string>& paths) {
  std::vector<harness::proof> shards;
  for (const std::string& path : paths) {
    std::ifstream file{path, std::ios::binary};
    if (!file || std::filesystem::is_directory(path)) throw input_error{path + ": cannot be read"};
    std::ostringstream text;
    text << file.rdbuf();
    try {
      shards.push_back(harness::proof_from_json(text.str()));
    } catch (const input_error& problem) {
      throw input_error{path + ": " + problem.what()};
    }
  }
  return harness::merged(shards);
}

/// Tried before the campaign, without touching what the file holds.
void require_writable(const std::string& path) {
  const bool existed = std::filesystem::exists(path);
  if (!std::ofstream{path, std::ios::app}) throw input_error{path + ": cannot be written"};
  if (!existed) std::filesystem::remove(path);
}

void publish(const harness::proof& done, const std::string& json_path, bool brief) {
  harness::print(done, brief || json_path == "-", json_path == "-" ? std::cerr : std::cout);
  if (json_path == "-") {
    std::cout << to_json(done) << '\n';
  } else if (!json_path.empty()) {
    std::ofstream file{json_path, std::ios::binary};
    if (!(file << to_json(done) << '\n').flush())
      throw input_error{json_path + ": cannot be written"};
  }
  if (!std::cout.flush()) throw input_error{"the report cannot be written"};
}

int run(int argc, char** argv) {
  std::vector<std::string> names;
  for (const auto& known : harness::scalars()) names.push_back(known.name);
  harness::settings asked;
  harness::schedule how{.progress = &std::cerr};
  std::string cases = std::to_string(asked.cases);
  std::string nearby = std::to_string(asked.nearby);
  std::string seed = std::to_string(asked.seed);
  std::string jobs = std::to_string(std::max(std::thread::hardware_concurrency(), 1U));
  std::string shard = "1/1";
  std::string tiny;
  std::string json_path;
  std::vector<std::string> reports;
  bool brief = false;

  CLI::App app{"Checks every query on every pair of shapes against exact arithmetic."};
  const auto option = [&](const char* name, std::string& text, const char* type, const char* help) {
    return app.add_option(name, text, help)->type_name(type)->capture_default_str();
  };
  const std::vector<CLI::Option*> generating{
      option("--scalar", asked.scalar, "S", "The scalar to check")->check(CLI::IsMember(names)),
      option("--cases", cases, "N", "Scenes for each pair of shapes"),
      option("--nearby", nearby, "N", "Asks rational at up to N more places around each scene"),
      option("--seed", seed, "X", "Fixes every scene"),
      app.add_flag("--decisions", asked.decisions_only, "Only yes/no queries, which are quickest")};
  CLI::Option* exhaustive =
      app.add_option("--exhaustive", tiny, "Every input of the 2D closed forms in Q2.0, or in Q2.1")
          ->type_name("[FORMAT]")
          ->expected(0, 1);
  const std::vector<CLI::Option*> running{
      exhaustive,
      option("--filter", asked.filter, "F",
             "A regular expression for rows such as intersects/3d/ball/obb"),
      option("--jobs", jobs, "J", "Threads"),
      option("--shard", shard, "i/n", "Part i of n, counted from 1"),
      app.add_flag("--fail-fast", how.fail_fast, "Stops at the first disagreement")};
  option("--json", json_path, "FILE", "Also writes the report as JSON; - is standard output");
  app.add_flag("--brief", brief, "Leaves out the row for each pair");
  CLI::Option* merge =
      app.add_option("--merge", reports, "Adds up the JSON reports of a campaign's shards")
          ->type_name("FILE");
  for (CLI::Option* other : generating) other->excludes(exhaustive)->excludes(merge);
  for (CLI::Option* other : running) other->excludes(merge);
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& problem) {
    return app.exit(problem) == 0 ? 0 : cannot_run;
  }

  asked.cases = whole_number("--cases", cases, 1, any_count);
  asked.nearby = whole_number("--nearby", nearby, 0, 1'000'000);
  asked.seed = whole_number("--seed", seed, 0, any_count);
  how.jobs = static_cast<std::size_t>(whole_number("--jobs", jobs, 1, 1024));
  read_shard(shard, asked, how);
  asked.exhaustive = exhaustive->count() > 0;
  if (asked.exhaustive) asked.scalar = tiny.empty() ? "Q2.0" : tiny;
  if (!json_path.empty() && json_path != "-") require_writable(json_path);

  const harness::proof done = reports.empty() ? harness::prove(asked, how) : merge_files(reports);
  publish(done, json_path, brief);
  return done.total().disagreements == 0 ? 0 : disagreed;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return run(argc, argv);
  } catch (const std::exception& problem) {
    std::cerr << "graze_prove: " << problem.what() << '\n';
    return cannot_run;
  }
}
