#include "prove/report.hpp"

#include "data/value.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <iomanip>
#include <ostream>
#include <set>
#include <sstream>
#include <utility>

namespace graze::harness {
namespace {

using json = nlohmann::ordered_json;

constexpr std::array<std::pair<const char*, std::uint64_t counts::*>, 7> columns{
    {{"cases", &counts::cases},
     {"hits", &counts::hits},
     {"touches", &counts::touches},
     {"filter", &counts::filter},
     {"exact", &counts::exact},
     {"bracketed", &counts::bracketed},
     {"disagreements", &counts::disagreements}}};

constexpr int name_width = 30;
constexpr int pair_width = 46;
constexpr int count_width = 14;

void print_heading(std::ostream& out, bool with_pair) {
  out << std::left << std::setw(name_width) << "query";
  if (with_pair) out << std::setw(pair_width) << "pair";
  for (const auto& [name, member] : columns) out << std::right << std::setw(count_width) << name;
  out << '\n';
}

void print_row(std::ostream& out, const std::string& query, const std::string& pair,
               const counts& seen) {
  out << std::left << std::setw(name_width) << query;
  if (!pair.empty()) out << std::setw(pair_width) << pair;
  for (const auto& [name, member] : columns) {
    out << std::right << std::setw(count_width) << seen.*member;
  }
  out << '\n';
}

comparisons all_compared(const proof& done) {
  comparisons sum;
  for (const auto& [style, seen] : done.compared) sum += seen;
  return sum;
}

void print_compared(const proof& done, std::ostream& out) {
  if (done.compared.empty()) return;
  const auto line = [&](const std::string& name, const auto& decisions, const auto& measurements) {
    out << std::left << std::setw(name_width) << name << std::right << std::setw(count_width)
        << decisions << std::setw(count_width) << measurements << '\n';
  };
  out << '\n';
  line("compared with rational", "decisions", "measurements");
  for (const auto& [style, seen] : done.compared) line(style, seen.decisions, seen.measurements);
  line("total", all_compared(done).decisions, all_compared(done).measurements);
}

void print_verdict(const proof& done, std::ostream& out) {
  std::set<row_name> pairs;
  for (const auto& [name, seen] : done.rows) pairs.insert({"", name.dimension, name.a, name.b});
  const counts all = done.total();
  out << done.asked.scalar;
  if (!done.asked.exhaustive) out << ", seed " << done.asked.seed;
  if (done.asked.shards > 1) out << ", shard " << done.shard << '/' << done.asked.shards;
  out << ": " << all.cases << " cases on " << pairs.size() << " pairs in " << std::fixed
      << std::setprecision(1) << done.seconds << " s of work, " << all.disagreements
      << " disagreements\n";
}

json with_counts(json out, const counts& seen) {
  for (const auto& [name, member] : columns) out[name] = seen.*member;
  return out;
}

json to_json(const comparisons& seen) {
  return {{"decisions", seen.decisions}, {"measurements", seen.measurements}};
}

json replay_lines(const std::string& description) {
  json out = json::array();
  std::istringstream text{description};
  for (std::string line; std::getline(text, line);) {
    if (line.starts_with('{')) out.push_back(line);
  }
  return out;
}

std::uint64_t whole(const json& object, const char* key) {
  const json& found = object.at(key);
  if (!found.is_number_unsigned()) throw input_error{std::string{key} + " is not a whole number"};
  return found.get<std::uint64_t>();
}

proof read_proof(const json& given) {
  const auto text = [](const json& from, const char* key) {
    return from.at(key).get<std::string>();
  };
  proof out{{text(given, "scalar"), given.at("exhaustive").get<bool>(), text(given, "filter"),
             given.at("decisions_only").get<bool>(), whole(given, "cases"), whole(given, "seed"),
             whole(given, "shards")},
            whole(given, "shard")};
  if (out.shard == 0 || out.shard > out.asked.shards) throw input_error{"no such shard"};
  if (given.contains("nearby")) out.asked.nearby = whole(given, "nearby");
  const json compared = given.value("compared", json::object());
  for (const auto& [style, seen] : compared.items()) {
    out.compared[style] = {whole(seen, "decisions"), whole(seen, "measurements")};
  }
  out.seconds = given.at("seconds").get<double>();
  for (const json& row : given.at("rows")) {
    const auto dimension = static_cast<std::size_t>(whole(row, "dimension"));
    counts& seen = out.rows[{text(row, "query"), dimension, text(row, "a"), text(row, "b")}];
    for (const auto& [name, member] : columns) seen.*member += whole(row, name);
  }
  for (const json& found : given.at("counterexamples")) {
    out.keep(text(found, "query"), {whole(found, "unit"), text(found, "description")});
  }
  return out;
}

}  // namespace

std::string row_name::path() const {
  return query + '/' + std::to_string(dimension) + "d/" + a + '/' + b;
}

counts& counts::operator+=(const counts& more) {
  for (const auto& [name, member] : columns) this->*member += more.*member;
  return *this;
}

comparisons& comparisons::operator+=(const comparisons& more) {
  decisions += more.decisions;
  measurements += more.measurements;
  return *this;
}

void proof::keep(const std::string& query, finding found) {
  const auto earlier = findings.find(query);
  if (earlier == findings.end() || found.unit < earlier->second.unit) {
    findings.insert_or_assign(query, std::move(found));
  }
}

void proof::absorb(const proof& more) {
  for (const auto& [name, seen] : more.rows) rows[name] += seen;
  for (const auto& [style, seen] : more.compared) compared[style] += seen;
  for (const auto& [query, found] : more.findings) keep(query, found);
  seconds += more.seconds;
}

counts proof::total() const {
  counts sum;
  for (const auto& [name, seen] : rows) sum += seen;
  return sum;
}

bool is_decision(std::string_view query) {
  static constexpr std::array<std::string_view, 12> names{
      "intersects",    "penetrates",       "intersects_strict", "contains",
      "classify",      "orientation",      "compare_distance",  "side_of",
      "sweep_touches", "sweep_penetrates", "is_culled",         "upright_capsule_sweep_enters"};
  return std::ranges::count(names, query) != 0;
}

proof merged(const std::vector<proof>& shards) {
  proof out{shards.at(0).asked};
  const auto shard = [&](std::uint64_t i) {
    return "shard " + std::to_string(i) + '/' + std::to_string(out.asked.shards);
  };
  std::set<std::uint64_t> seen;
  for (const proof& part : shards) {
    if (part.asked != out.asked) throw input_error{"the reports are of different campaigns"};
    if (!seen.insert(part.shard).second) throw input_error{shard(part.shard) + " is given twice"};
    out.absorb(part);
  }
  for (std::uint64_t i = 1; i <= out.asked.shards; ++i) {
    if (!seen.contains(i)) throw input_error{shard(i) + " is missing"};
  }
  out.asked.shards = 1;
  return out;
}

void print(const proof& done, bool brief, std::ostream& out) {
  std::map<std::string, counts> queries;
  if (!brief) print_heading(out, true);
  for (const auto& [name, seen] : done.rows) {
    queries[name.query] += seen;
    if (brief) continue;
    print_row(out, name.query, std::to_string(name.dimension) + "D " + name.a + ", " + name.b,
              seen);
  }
  if (!brief) out << '\n';
  print_heading(out, false);
  for (const auto& [query, seen] : queries) print_row(out, query, "", seen);
  print_row(out, "total", "", done.total());
  print_compared(done, out);
  for (const auto& [query, found] : done.findings) out << '\n' << found.description << '\n';
  if (!done.findings.empty() && !done.asked.exhaustive) {
    out << "\nTo run such a line again: ./dev replay --scalar " << done.asked.scalar << " FILE\n";
  }
  out << '\n';
  print_verdict(done, out);
}

std::string to_json(const proof& done) {
  const settings& asked = done.asked;
  json out{{"scalar", asked.scalar},
           {"exhaustive", asked.exhaustive},
           {"filter", asked.filter},
           {"decisions_only", asked.decisions_only},
           {"cases", asked.cases},
           {"nearby", asked.nearby},
           {"seed", asked.seed},
           {"shard", done.shard},
           {"shards", asked.shards},
           {"seconds", done.seconds},
           {"total", with_counts(to_json(all_compared(done)), done.total())},
           {"compared", json::object()},
           {"counterexamples", json::array()},
           {"rows", json::array()}};
  for (const auto& [query, found] : done.findings) {
    out["counterexamples"].push_back({{"query", query},
                                      {"unit", found.unit},
                                      {"description", found.description},
                                      {"replay", replay_lines(found.description)}});
  }
  for (const auto& [style, seen] : done.compared) out["compared"][style] = to_json(seen);
  json& rows = out["rows"];
  for (const auto& [name, seen] : done.rows) {
    rows.push_back(with_counts(
        {{"query", name.query}, {"dimension", name.dimension}, {"a", name.a}, {"b", name.b}},
        seen));
  }
  return out.dump(-1, ' ', false, json::error_handler_t::replace);
}

proof proof_from_json(const std::string& text) {
  try {
    return read_proof(json::parse(text));
  } catch (const std::exception& problem) {
    throw input_error{std::string{"not a report of prove: "} + problem.what()};
  }
}

}  // namespace graze::harness
