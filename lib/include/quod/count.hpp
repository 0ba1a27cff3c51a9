// An exact count of any size, kept as its decimal digits so that no public header needs a big-integer library.
#pragma once

#include <ostream>
#include <string>

namespace quod {

struct Count {
  /// No sign and no leading zeros, so `boost::multiprecision::cpp_int(count.decimal)` reads it.
  std::string decimal = "0";

  friend bool operator==(const Count&, const Count&) = default;
  friend std::ostream& operator<<(std::ostream& out, const Count& count) { return out << count.decimal; }
};

}  // namespace quod
