#pragma once

#include "genlib/core/param.h"

#include <QString>

namespace seedscope {

/// The label of a parameter where it stands outside its group.
inline QString nameOf(const Param& param) {
    const QString label = QString::fromStdString(param.label);
    return std::holds_alternative<RateParam>(param.type) ? label + " rate" : label;
}

/// A number as a user would type it, where a share is a percentage.
inline QString typedText(double number, const std::string& unit) {
    return unit == shareUnit ? QString::number(number * 100, 'g', 12) + '%'
                             : QString::number(number, 'g', 12);
}

inline QString settingText(const Param& param, const Value& value) {
    const auto* real = std::get_if<double>(&value);
    return real != nullptr ? typedText(*real, param.unit) : QString::fromStdString(toText(value));
}

} // namespace seedscope
