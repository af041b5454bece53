#pragma once

#include "app/studio/explore/seed_pictures.h"
#include "widgets/plots/bin_plot.h"

class QBoxLayout;
class QComboBox;
class QLabel;
class QSlider;
class QToolButton;

namespace seedscope {

class ContactSheet;
struct SheetCell;

/// The contact sheet, under its order, its size and the filters that narrow it.
class SheetPane : public QWidget {
    Q_OBJECT

public:
    explicit SheetPane(AssetCache& assets);

    /// What its controls show, and what they change.
    void setQuery(const SurveyQuery& query, const Generator& generator);
    void setReading(const ReadingPointer& reading, bool isWhole);

    /// The seed that Design shows.
    void setMarked(Seed seed);

    /// The one that the keyboard is on.
    [[nodiscard]] std::optional<Seed> currentSeed() const;

    [[nodiscard]] QList<QAction*> orderActions() const { return {outliers_, reverse_, clear_}; }
    [[nodiscard]] QList<QAction*> zoomActions() const { return zooms_; }
    [[nodiscard]] bool isSettled() const { return pictures_.isIdle(); }

signals:
    void queried(const seedscope::SurveyQuery& query);
    void opened(seedscope::Seed seed);
    void menuRequested(QPoint onScreen);

private:
    void makeActions();
    void layOut();
    void change(const std::function<void(SurveyQuery&)>& edit);
    void showChips();
    void wantPictures(int first, int count);
    [[nodiscard]] SheetCell cellAt(int index) const;

    SeedPictures pictures_;
    ReadingPointer reading_;
    SurveyQuery query_;
    const Generator* generator_ = nullptr;
    Seed marked_ = 0;
    ContactSheet* sheet_;
    QLabel* count_;
    QComboBox* order_;
    QSlider* size_;
    QWidget* filters_;
    QBoxLayout* chipRow_;
    std::vector<QToolButton*> chips_;
    QAction* reverse_ = nullptr;
    QAction* outliers_ = nullptr;
    QAction* clear_ = nullptr;
    QList<QAction*> zooms_;
};

} // namespace seedscope
