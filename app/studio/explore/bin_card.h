#pragma once

#include "widgets/plots/bin_plot.h"

#include <QFrame>

class QLabel;

namespace seedscope {

class SeedPictures;

/// Floats beside the pointer with a bin's counts and a picture of one of its seeds.
class BinCard : public QFrame {
    Q_OBJECT

public:
    static constexpr QSize pictureSize{192, 168};

    /// It stays within `parent`.
    BinCard(SeedPictures& pictures, QWidget* parent);

    /// Hides it if the bin has no facts.
    void showBin(const PointedBin& bin);

private:
    void showPicture();

    SeedPictures& pictures_;
    std::optional<Seed> example_;
    QLabel* picture_;
    QLabel* names_;
    QLabel* values_;
};

} // namespace seedscope
