"""What a review shows the coaches: a picture, a plot and slow motion. Nothing here needs Qt.

with Record(official.field) as record:
    call = review(official, clip.frames(), question, lambda frame, scene: record.keep(official)).call
    case = case_for(record, call, question.toward)   # or replace(case, one=3, other=14) for any pair
    case.index, record[case.index].outlines_px, case.gaps()
    zoomed(case, case.index, image), plot_gap(case), write_slow_motion(case, clip.frames(), path)
"""
