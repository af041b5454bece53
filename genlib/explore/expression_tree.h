#pragma once

#include "genlib/explore/expression.h"

namespace seedscope {

struct Expression::Tree {
    enum class Kind : std::uint8_t {
        // Numbers
        Number,
        Metric,
        Seed,
        Negate,
        Abs,
        Min,
        Max,
        Add,
        Subtract,
        Multiply,
        Divide,
        // Truths
        Failed,
        Less,
        AtMost,
        Equal,
        Unequal,
        Not,
        And,
        Or,
    };

    struct Node {
        Kind kind = Kind::Number;
        int left = -1;
        int right = -1;
        double number = 0;
        std::size_t metric = 0;
        /// A number as it was typed, if it is whole: a double would round a seed.
        std::optional<seedscope::Seed> exact;
        bool bracketed = false; ///< So it is one condition among others.
        bool chained = false;   ///< As in `1 < loops < 5`, which is one condition even alone.
        std::size_t from = 0;   ///< Its part of the text.
        std::size_t to = 0;

        [[nodiscard]] bool isTruth() const { return kind >= Kind::Failed; }
    };

    std::string text;
    std::vector<Node> nodes; ///< Each after its operands.
};

} // namespace seedscope
