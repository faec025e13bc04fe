# Two builds of one app stand for its releases.
install npm todomvc@0.1.1 todomvc@0.1.1
serve_folder "$release/examples/$(pick backbone react)"
