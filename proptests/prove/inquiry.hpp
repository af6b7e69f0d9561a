// One scene's part of a campaign: what is asked of it, and where the answers are counted.
#pragma once

#include "generate/scene.hpp"
#include "properties/trial.hpp"
#include "prove/report.hpp"

#include <cstdint>
#include <functional>
#include <set>
#include <string>

namespace graze::harness {

struct inquiry {
  const scalar* in;
  cell pair;
  const std::set<std::string>* queries;
  regime style;
  std::uint64_t unit;
  proof* out;

  [[nodiscard]] bool wants(const std::string& query) const { return queries->contains(query); }

  [[nodiscard]] row_name name(const std::string& query) const {
    return {query, pair.dimension, pair.a->name, pair.b->name};
  }

  [[nodiscard]] counts& row(const std::string& query) const { return out->rows[name(query)]; }

  /// `rational` and `plain<T>` have only a last stage.
  [[nodiscard]] bool has_filter() const {
    return !in->numbers.holds_fractions() && !in->name.starts_with("plain");
  }

  /// Counts a disagreement, and keeps it if it is the query's first.
  void note(const std::string& query, const std::string& description,
            std::function<std::string()> shrink = {}) const;

  /// Compares an answer with `rational`'s, and notes a disagreement.
  void compare(const reply& got) const;
};

/// Moves b along a line through the scene, to distances of every size from a boundary, and checks
/// the decisions there. For fixed point only, where a move is exact.
void walk(const inquiry& task, const scene& given, dice& roll);

}  // namespace graze::harness
