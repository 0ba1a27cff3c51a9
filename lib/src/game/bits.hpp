// Sets of points as bits. The solver is compiled for a fixed few words, where a set lives in registers, and for any
// number.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "quod/line_system.hpp"

namespace quod::detail {

/// `Words` is a std::array or std::vector of 64-bit words. Sets that meet must have been made for the same points.
template <typename Words>
class Bits {
 public:
  Bits() = default;
  explicit Bits(int point_count) {
    if constexpr (requires { words_.resize(0); }) words_.resize(point_count / 64 + 1);
  }

  bool has(Point point) const { return (words_[word_of(point)] & bit_of(point)) != 0; }
  void add(Point point) { words_[word_of(point)] |= bit_of(point); }
  void remove(Point point) { words_[word_of(point)] &= ~bit_of(point); }
  Bits with(Point point) const {
    Bits more = *this;
    more.add(point);
    return more;
  }
  Bits without(Point point) const {
    Bits fewer = *this;
    fewer.remove(point);
    return fewer;
  }

  template <typename Visit>
  void for_each(Visit visit) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
        visit(static_cast<Point>(64 * i + std::countr_zero(word)));
      }
    }
  }
  int size() const {
    int count = 0;
    for_each([&](Point) { ++count; });
    return count;
  }
  bool empty() const {
    std::uint64_t any = 0;
    for (const std::uint64_t word : words_) any |= word;
    return any == 0;
  }

  Bits& operator|=(const Bits& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
    return *this;
  }
  Bits& operator&=(const Bits& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= other.words_[i];
    return *this;
  }
  Bits& operator-=(const Bits& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] &= ~other.words_[i];
    return *this;
  }
  friend Bits operator|(Bits a, const Bits& b) { return a |= b; }
  friend Bits operator&(Bits a, const Bits& b) { return a &= b; }
  friend Bits operator-(Bits a, const Bits& b) { return a -= b; }
  friend bool operator==(const Bits& a, const Bits& b) { return a.words_ == b.words_; }
  friend bool operator<(const Bits& a, const Bits& b) { return a.words_ < b.words_; }

  std::uint64_t hash(std::uint64_t seed) const {
    for (const std::uint64_t word : words_) {
      seed = (seed ^ word) * 0x9e3779b97f4a7c15U;
      seed ^= seed >> 32;
    }
    return seed;
  }

 private:
  std::size_t word_of(Point point) const { return words_.size() == 1 ? 0 : static_cast<unsigned>(point) / 64; }
  static std::uint64_t bit_of(Point point) { return std::uint64_t{1} << (static_cast<unsigned>(point) % 64); }

  Words words_{};
};

template <std::size_t words>
using FixedBits = Bits<std::array<std::uint64_t, words>>;
using GrowingBits = Bits<std::vector<std::uint64_t>>;

}  // namespace quod::detail
