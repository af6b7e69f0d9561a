// The results as the tables and the plot of the performance page.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fstream>
#include <map>
#include <sstream>
#include <stdexcept>

#include "results.hpp"
#include "row.hpp"
#include "workloads.hpp"

namespace bench {
namespace {

std::string read(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream{path}.rdbuf();
  return text.str();
}

void write(const std::string& path, const std::string& text) {
  if (!(std::ofstream{path} << text << std::flush))
    throw std::runtime_error{"cannot write " + path};
}

std::string machine() {
  std::istringstream lines{read("/proc/cpuinfo")};
  std::string model = "an unnamed processor", family;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("model name")) model = line.substr(line.find(':') + 2);
    if (line.starts_with("cpu family"))
      family = " (family " + line.substr(line.find(':') + 2) + ")";
  }
  return "Measured on " + model + family + " with " +
         std::to_string(benchmark::CPUInfo::Get().num_cpus) +
         " cores, with " GRAZE_COMPILER " at `-O2`.\n";
}

std::string target_table(const std::vector<verdict>& verdicts) {
  std::ostringstream out;
  out << "| Work | Against | At most | `fixed64` | `float` | `double` |\n"
         "|---|---|--:|--:|--:|--:|\n";
  for (const auto& [goal, by_scalar, skipped] : verdicts) {
    out << "| " << goal->work << " | " << against_text(*goal) << " | " << limit_text(*goal) << " |";
    for (const standing& own : by_scalar) {
      const char* mark = !own.bound ? "*" : own.misses.empty() ? "" : "**";
      if (!own.ratios.empty()) {
        out << ' ' << mark << ratio_text(own.mean) << " (" << ratio_text(own.worst) << ')' << mark;
      }
      out << " |";
    }
    out << '\n';
  }
  return out.str();
}

/// `solid/contact` of `solid/contact/obb-ball/near`.
std::string family_of(const std::string& name) {
  return name.substr(0, name.find('/', name.find('/') + 1));
}

std::string workload_of(const std::string& name) {
  for (const auto& [load, title] : workloads) {
    if (name.ends_with(std::string{"/"} + title)) return title;
  }
  return {};
}

/// A line for each label, in the order of their first use, and a column for each workload.
template <class Sum>
struct by_workload {
  std::vector<std::string> labels;
  std::map<std::string, std::map<std::string, Sum>> sums;

  Sum& at(const std::string& label, const result& row) {
    if (!sums.contains(label)) labels.push_back(label);
    return sums[label][workload_of(row.name)];
  }

  template <class Text>
  std::string table(const char* heading, const Text& text) {
    std::string out = std::string{"| "} + heading + " |";
    for (const auto& [load, title] : workloads) out += std::string{" "} + title + " |";
    out += "\n|---|--:|--:|--:|--:|--:|\n";
    for (const std::string& label : labels) {
      out += "| " + label + " |";
      for (const auto& [load, title] : workloads) out += ' ' + text(sums[label][title]) + " |";
      out += '\n';
    }
    return out;
  }
};

bool has_every_workload(const result& row) {
  return !workload_of(row.name).empty() && !row.name.starts_with("rational") &&
         !row.name.starts_with("other") && !row.name.starts_with("wrapped");
}

std::string workload_table(const results& all) {
  by_workload<std::vector<ratio>> ratios;
  for (const result& row : all) {
    if (!has_every_workload(row) || row.baseline() == 0 || row.time_of("fixed64") == 0) continue;
    ratios.at('`' + family_of(row.name) + '`', row)
        .push_back({row.name, row.time_of("fixed64") / row.baseline()});
  }
  return ratios.table("Rows", [](const auto& own) { return ratio_text(geometric_mean(own)); });
}

std::string error_table(const results& all) {
  by_workload<std::pair<double, double>> errors;
  for (const result& row : all) {
    for (const cell& one : row.cells) {
      if (!has_every_workload(row) || is_ours(one.name) || has_margin(one.name)) continue;
      auto& [wrong, total] = errors.at(one.name, row);
      wrong += static_cast<double>(one.wrong);
      total += static_cast<double>(row.decisions);
    }
  }
  return errors.table("Wrong decisions", [](const auto& own) {
    const double percent = 100 * own.first / own.second;
    return own.first == 0 ? "0" : percent < 0.01 ? "under 0.01%" : ratio_text(percent) + '%';
  });
}

/// The rows that a game is likeliest to ask about. A run prints them all.
std::string time_table(const results& all) {
  const std::string shown =
      "^(closed/intersects/(obb-obb|ray-triangle)/general|pile/manifold/.*/(pyramid|heap)"
      "|level/(slide/capsule/hills|character/capsule/(hills|building))/mean"
      "|convex/contact/polytope-polytope/general|moving/sweep/obb-capsule/general"
      "|other/distance/boulder-boulder/(cold|warm)|mesh/ray/million|compile/query/contact)$";
  std::string out =
      "| Row | `fixed64` | `float` | `double` | Quickest baseline |\n|---|--:|--:|--:|---|\n";
  for (const result& row : all) {
    if (!matches(shown, row.name)) continue;
    out += "| " + row.name + " |";
    for (const char* scalar : scalars)
      out += row.time_of(scalar) == 0 ? " |" : ' ' + time_text(row.time_of(scalar)) + " |";
    const auto peer = std::ranges::find(row.cells, row.baseline(), &cell::nanoseconds);
    if (peer != row.cells.end()) out += ' ' + peer->name + ", " + time_text(peer->nanoseconds);
    out += " |\n";
  }
  return out;
}

/// A line for each target and a dot for each row, on a scale of powers of two.
std::string plot(const std::vector<verdict>& verdicts) {
  constexpr std::array colours{"#0072b2", "#d55e00", "#009e73"};
  constexpr int left = 400, step = 44, lowest = -5, highest = 6, top = 36, pitch = 30;
  const int width = left + step * (highest - lowest) + 24;
  const int bottom = top + pitch * static_cast<int>(verdicts.size());
  const auto x_of = [](double value) {
    return left +
           std::lround(step * (std::clamp<double>(std::log2(value), lowest, highest) - lowest));
  };
  std::ostringstream out;
  const auto label = [&](long x, int y, const char* anchor, const char* colour,
                         const std::string& text) {
    out << "<text x='" << x << "' y='" << y << "' text-anchor='" << anchor << "' fill='" << colour
        << "'>" << text << "</text>\n";
  };
  const auto line = [&](long x, int from, int to, const char* colour, int thickness) {
    out << "<path d='M" << x << ' ' << from << 'V' << to << "' stroke='" << colour
        << "' stroke-width='" << thickness << "'/>\n";
  };
  out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << width << "' height='" << bottom + 48
      << "' font-family='sans-serif' font-size='12'>\n<rect width='100%' height='100%' "
         "fill='white'/>\n";
  for (int power = lowest; power <= highest; ++power) {
    const long x = x_of(std::exp2(power));
    line(x, top, bottom, power == 0 ? "#888" : "#e4e4e4", 1);
    label(x, bottom + 16, "middle", "black",
          (power < 0 ? "1/" : "") + std::to_string(1 << std::abs(power)));
  }
  label((left + width) / 2, bottom + 38, "middle", "black",
        "graze's time over the baseline's; a bar marks the target");
  for (std::size_t i = 0; i < scalars.size(); ++i)
    label(left + 80 * static_cast<long>(i), 22, "start", colours[i],
          std::string{"● "} + scalars[i]);
  int y = top;
  for (const auto& [goal, by_scalar, skipped] : verdicts) {
    label(left - 12, y + 19, "end", "black", goal->work + (" / " + against_text(*goal)));
    for (std::size_t i = 0; i < scalars.size(); ++i) {
      out << "<g fill='" << colours[i] << "' fill-opacity='.6' transform='translate(0 "
          << y + 8 + 7 * static_cast<int>(i) << ")'>";
      for (const ratio& one : by_scalar[i].ratios)
        out << "<circle cx='" << x_of(one.value) << "' r='3'/>";
      out << "</g>\n";
      const int middle = y + 8 + 7 * static_cast<int>(i);
      const double limit = goal->each[i] != 0 ? goal->each[i] : goal->mean[i];
      if (limit != 0) line(x_of(limit), middle - 4, middle + 4, "black", 2);
    }
    y += pitch;
  }
  out << "</svg>\n";
  return out.str();
}

/// The old table with each line of the new one in place of the line that has the same `keys` first
/// cells, or else at its end.
std::string merged(std::string old, const std::string& table, int keys) {
  std::istringstream lines{table};
  for (std::string line; std::getline(lines, line);) {
    if (!line.starts_with("| ")) continue;
    std::size_t key_end = 0;
    for (int cell = 0; cell < keys; ++cell) key_end = line.find('|', key_end + 1);
    const std::size_t start = old.find('\n' + line.substr(0, key_end + 1));
    if (start == std::string::npos) {
      old.insert(old.rfind("|\n") + 2, line + '\n');
    } else {
      old.replace(start + 1, old.find('\n', start + 1) - start - 1, line);
    }
  }
  return old;
}

/// With `keys`, it keeps the lines that the text has no match for.
void fill(std::string& page, const std::string& part, const std::string& text, int keys = 0) {
  const std::string opening = "<!-- bench: " + part + " -->\n";
  const std::size_t found = page.find(opening), end = page.find("<!-- end -->", found);
  if (end == std::string::npos) throw std::runtime_error{"the page has no part called " + part};
  const std::size_t start = found + opening.size();
  page.replace(
      start, end - start,
      keys == 0 ? '\n' + text + '\n' : merged(page.substr(start, end - start), text, keys));
}

}  // namespace

void write_page(const std::string& path, const results& all, bool is_whole) {
  const std::vector<verdict> verdicts = judge(all);
  std::string page = read(path);
  fill(page, "targets", target_table(verdicts) + '\n' + machine(), is_whole ? 0 : 2);
  fill(page, "workloads", workload_table(all), is_whole ? 0 : 1);
  fill(page, "times", time_table(all), is_whole ? 0 : 1);
  // These two sum up all the groups.
  if (is_whole) {
    fill(page, "errors", error_table(all));
    write(std::filesystem::path{path}.replace_extension("svg"), plot(verdicts));
  }
  write(path, page);
}

}  // namespace bench
