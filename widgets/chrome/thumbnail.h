#pragma once

#include <QAbstractButton>
#include <QImage>

namespace seedscope {

/// A small picture with a caption, ringed while it is checked.
class Thumbnail : public QAbstractButton {
    Q_OBJECT

public:
    Thumbnail(const QString& caption, QSize pictureSize);

    /// In the pixels of the screen.
    [[nodiscard]] QSize imageSize() const { return pictureSize_ * devicePixelRatioF(); }

    [[nodiscard]] const QImage& image() const { return image_; }
    void setImage(QImage image);

protected:
    void paintEvent(QPaintEvent* event) override;
    void nextCheckState() override {} ///< Its owner decides what is checked.

private:
    QSize pictureSize_;
    QImage image_;
};

} // namespace seedscope
