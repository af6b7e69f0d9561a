// Arguments and answers as trees of exact numbers, so that only the query table is a template.
#pragma once

#include <gmpxx.h>

#include <cstddef>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace graze::harness {

/// GMP's own class, so that the harness's arithmetic is none of graze's. Never hold a result in
/// `auto`: it is an expression that refers to its operands.
using exact = mpq_class;

/// A case that cannot be run. The message names the cause.
struct input_error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class value {
 public:
  enum class kind : unsigned char { null, flag, number, word, list, record, error, built };

  value() = default;
  value(const value&);
  value(value&&) noexcept;
  value& operator=(const value&);
  value& operator=(value&&) noexcept;
  ~value();

  static value flag(bool set);
  static value number(const exact& x, bool saturated = false);
  static value word(std::string_view text);
  static value list(std::vector<value> items = {});
  /// A shape's record has a `type`.
  static value record(std::string_view type = {});
  /// What a query refused, as graze's message.
  static value error(std::string_view message);
  /// A shape that a `workshop` has built, which only that scalar and dimension can read.
  static value built(std::shared_ptr<const void> shape);

  [[nodiscard]] kind type() const { return kind_; }
  [[nodiscard]] bool is(kind wanted) const { return kind_ == wanted; }
  [[nodiscard]] bool is_null() const { return is(kind::null); }
  [[nodiscard]] bool is_error(std::string_view name = {}) const;
  [[nodiscard]] bool is_true() const { return is(kind::flag) && flag_; }
  [[nodiscard]] bool saturated() const { return is(kind::number) && flag_; }
  [[nodiscard]] const exact& number() const;
  /// A word, an error's message or a record's type.
  [[nodiscard]] const std::string& text() const { return text_; }
  [[nodiscard]] const void* shape() const { return shape_.get(); }

  /// The items of a list, or the fields of a record.
  [[nodiscard]] const std::vector<value>& items() const { return items_; }
  [[nodiscard]] std::vector<value>& items() { return items_; }
  [[nodiscard]] std::size_t size() const { return items_.size(); }
  [[nodiscard]] const std::string& key(std::size_t i) const { return keys_.at(i); }

  [[nodiscard]] const value* find(std::string_view key) const;
  const value& operator[](std::string_view key) const;
  const value& operator[](std::size_t i) const { return items_.at(i); }
  value& operator[](std::size_t i) { return items_.at(i); }

  /// Adds or replaces a field.
  value& set(std::string_view key, value item);

  friend bool operator==(const value& a, const value& b);

 private:
  explicit value(kind type, std::string_view text = {});

  kind kind_ = kind::null;
  bool flag_ = false;
  std::optional<exact> number_;
  std::string text_;
  std::vector<value> items_;
  std::vector<std::string> keys_;
  std::shared_ptr<const void> shape_;
};

}  // namespace graze::harness
