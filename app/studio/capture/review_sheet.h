#pragma once

#include "app/studio/capture/capture_writer.h"

#include <QDialog>
#include <QThreadPool>

class QLabel;

namespace seedscope {

class Banner;
class CaptureForm;
class ContentsView;

/// Writes a capture at once, and shows what its file holds while the user has a say in it.
class ReviewSheet : public QDialog {
    Q_OBJECT

public:
    ReviewSheet(CaptureDraft draft, Screenshot screenshot, QWidget* window);
    ~ReviewSheet() override;

    /// Empty until it has been written.
    [[nodiscard]] const QString& file() const { return file_; }

    /// Whether the file has caught up with the switches.
    [[nodiscard]] bool isSettled() const { return pending_ == 0; }

    /// Saves, and closes once that has worked.
    void accept() override;

    /// Escape keeps the capture too, and what has been typed. Only Discard loses anything.
    void reject() override;

signals:
    void announced(const QString& text);

private:
    /// Runs off the UI thread once the file is written, and gives the news for the status line.
    using Sequel = std::function<Result<QString>(const WrittenCapture&)>;

    struct Order {
        QString otherFile;
        Sequel sequel;
        bool copies = false;
        bool closes = false;
    };

    QLayout* makeButtons();
    void write(const Order& order);
    void inTurn(const std::function<std::function<void()>()>& work);
    void copyReport(const QString& report, bool evenOverOtherText);
    void saveAs();
    void exportAs(const QString& extension);
    void discard();
    [[nodiscard]] QString suggestedFile() const;

    CaptureForm* form_;
    ContentsView* contents_;
    Banner* mishap_;
    QLabel* status_;
    QString file_;
    QString copied_;
    int pending_ = 0;
    bool isClosing_ = false;
    std::unique_ptr<CaptureWriter> writer_; ///< Only `worker_` uses it.
    QThreadPool worker_;
};

} // namespace seedscope
