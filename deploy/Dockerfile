# From the repository's root: docker build -f deploy/Dockerfile -t cardtable .
FROM python:3.11-slim AS build
WORKDIR /src
COPY . .
RUN python -m venv /opt/cardtable \
    && /opt/cardtable/bin/pip install --no-cache-dir -c constraints.txt ".[telegram,matrix,irc,web]"

FROM python:3.11-slim
# With it, pictures can write Arabic and Hebrew names.
RUN apt-get update \
    && apt-get install -y --no-install-recommends libfribidi0 \
    && rm -rf /var/lib/apt/lists/*
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data cardtable \
    && install -d -o cardtable -g cardtable -m 700 /data
COPY --from=build /opt/cardtable /opt/cardtable
ENV PATH=/opt/cardtable/bin:$PATH CARDTABLE_DATA_DIR=/data
USER 10001:10001
WORKDIR /data
ENTRYPOINT ["cardtable"]
# The image holds no Redis, so it needs CARDTABLE_REDIS_URL.
CMD ["serve"]
