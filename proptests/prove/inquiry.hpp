// One scene's part of a campaign: what is asked of it, and where the answers are counted.
#pragma once

#include "generate/scene.hpp"
#include "properties/trial.hpp"
#include "prove/report.hpp"

#include <cstdint>
#include <functional>
#include <set>
#include <span>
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

  /// Compares an answer with `rational`'s, and notes a disagreement. False if there was nothing to
  /// compare it with.
  bool compare(const reply& got) const;

  /// For an answer to built shapes that seems wrong. It is asked again with the shapes spelled out.
  /// If `rational` then agrees, the fault is noted as `otherwise`.
  void dispute(reply got, const std::string& otherwise, const value* expect) const;

  [[nodiscard]] comparisons& compared() const { return out->compared[name_of(style)]; }
};

/// An answer, and whether the filter gave it.
struct verdict {
  value answer;
  bool by_filter;
};

/// Like `scalar::answer`, for many requests to one overload.
verdict answer_by(const entry& overload, const request& asked);

/// Whether it is true, zero or not empty, or says that the shapes meet.
bool is_hit(const value& answer);

/// What one answer counts for, once it has been compared with `rational`'s.
comparisons credit_for(bool decision, const value& answer);

/// So many raw units along each axis.
value offset_of(std::span<const std::int64_t> steps, const format& numbers);

/// b, built, where it just meets a. Null if the shapes are well apart, or cannot part.
value at_boundary(const inquiry& task, const scene& given, sampler& roll);

/// Moves b along a line through the scene, to distances of every size from a boundary, and checks
/// the decisions there. For fixed point only, where a move is exact.
void walk(const inquiry& task, const scene& given, sampler& roll);

/// Moves b to places in every direction from a boundary, at distances of every size, and compares
/// each answer there with `rational`'s. For fixed point only, too.
void visit_neighbours(const inquiry& task, const scene& given, sampler& roll);

}  // namespace graze::harness
