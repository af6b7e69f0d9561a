#include "reference/coords.hpp"

#include <algorithm>
#include <utility>

namespace graze::harness {
namespace {

/// Gauss-Jordan elimination on the first `columns`. Returns their rank.
std::size_t eliminate(std::vector<coords>& rows, std::size_t columns) {
  std::size_t rank = 0;
  for (std::size_t column = 0; column < columns; ++column) {
    std::size_t pivot = rank;
    while (pivot < rows.size() && rows[pivot][column] == 0) ++pivot;
    if (pivot == rows.size()) continue;
    std::swap(rows[rank], rows[pivot]);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      if (i == rank || rows[i][column] == 0) continue;
      const exact factor = rows[i][column] / rows[rank][column];
      for (std::size_t j = column; j < rows[i].size(); ++j) rows[i][j] -= rows[rank][j] * factor;
    }
    ++rank;
  }
  return rank;
}

}  // namespace

coords coords_of(const value& list) {
  coords out;
  out.reserve(list.size());
  for (const value& item : list.items()) out.push_back(item.number());
  return out;
}

value value_of(const coords& v) {
  value out = value::list();
  for (const exact& x : v) out.items().push_back(value::number(x));
  return out;
}

coords axis_vector(std::size_t dimension, std::size_t axis) {
  coords out(dimension);
  out[axis] = 1;
  return out;
}

coords operator+(coords a, const coords& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] += b[i];
  return a;
}

coords operator-(coords a, const coords& b) {
  for (std::size_t i = 0; i < a.size(); ++i) a[i] -= b[i];
  return a;
}

coords operator-(coords v) {
  for (exact& x : v) x = -x;
  return v;
}

coords operator*(coords v, const exact& k) {
  for (exact& x : v) x *= k;
  return v;
}

exact dot(const coords& a, const coords& b) {
  exact sum;
  for (std::size_t i = 0; i < a.size(); ++i) sum += a[i] * b[i];
  return sum;
}

bool is_zero(const coords& v) {
  return std::ranges::all_of(v, [](const exact& x) { return x == 0; });
}

coords normal_to(const std::vector<coords>& span) {
  const coords& u = span.front();
  const coords& v = span.back();
  if (u.size() == 2) return {-u[1], u[0]};
  return {u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]};
}

std::size_t rank_of(std::vector<coords> rows) {
  return rows.empty() ? 0 : eliminate(rows, rows.front().size());
}

std::optional<coords> solve(std::vector<coords> rows, const coords& right) {
  const std::size_t n = rows.size();
  for (std::size_t i = 0; i < n; ++i) rows[i].push_back(right[i]);
  if (eliminate(rows, n) < n) return {};
  coords out(n);
  for (std::size_t i = 0; i < n; ++i) out[i] = rows[i][n] / rows[i][i];
  return out;
}

std::vector<std::vector<std::size_t>> choices(std::size_t total, std::size_t count) {
  if (count == 0) return {{}};
  std::vector<std::vector<std::size_t>> out;
  for (std::size_t last = 0; last < total; ++last) {
    for (auto& choice : choices(last, count - 1)) {
      choice.push_back(last);
      out.push_back(std::move(choice));
    }
  }
  return out;
}

}  // namespace graze::harness
