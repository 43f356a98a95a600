"""The learner, the clusterer and the network together, and the file that holds them."""
