// Exact vectors of any length.
#pragma once

#include "data/value.hpp"

#include <cstddef>
#include <optional>
#include <vector>

namespace graze::harness {

using coords = std::vector<exact>;

coords coords_of(const value& list);
value value_of(const coords& v);
coords axis_vector(std::size_t dimension, std::size_t axis);

coords operator+(coords a, const coords& b);
coords operator-(coords a, const coords& b);
coords operator-(coords v);
coords operator*(coords v, const exact& k);
exact dot(const coords& a, const coords& b);
bool is_zero(const coords& v);

/// At right angles to one 2D vector or two 3D ones; zero if they span too little.
coords normal_to(const std::vector<coords>& span);

std::size_t rank_of(std::vector<coords> rows);

/// The x with `rows`·x = `right`, if there is exactly one.
std::optional<coords> solve(std::vector<coords> rows, const coords& right);

/// Every way to choose `count` of `total` things.
std::vector<std::vector<std::size_t>> choices(std::size_t total, std::size_t count);

}  // namespace graze::harness
